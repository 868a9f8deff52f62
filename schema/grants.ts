import { z } from "zod";
import { clientName, redirectUris, SCOPE } from "./oauth.js";

/** What a client id carries. Clients keep their ids for good, so this shape is a stored format. */
export const packedClient = z.tuple([
  z.literal(1).describe("format version"),
  z.string().max(16).describe("random, so that equal registrations differ"),
  z.string().max(64).nullable().describe("hash of the secret"),
  clientName,
  redirectUris,
]);

export const END_OF_TIME = 8.64e15;
/** Where a named token's grant has a redirect URI, and how its client id begins. */
export const NAMED_TOKEN_URI = "apocrypha://named-token";
/**
 * Opens the stored resource of a read-only grant. A release that knows nothing of read-only would
 * ignore a new key and give full access. This it takes for another server's grant, which it refuses
 * and keeps.
 */
const READ_ONLY_MARK = "read-only:";

const time = z.number().int().min(0).max(END_OF_TIME).describe("Milliseconds since 1970");
const token = z.object({
  hash: z.string(),
  /** The refresh token that it was issued from, until its own first use. */
  parent: z.string().optional(),
});

/** One approval, and every token that descends from it. */
const storedGrant = z.object({
  client: z.object({ id: z.string(), clientId: z.string(), name: z.string() }),
  resource: z.string(),
  scope: z.literal(SCOPE),
  approvedAt: time,
  code: z.object({
    hash: z.string(),
    challenge: z.string(),
    redirectUri: z.string().url(),
    isSpent: z.boolean(),
  }),
  access: z.array(token.extend({ expiresAt: time })),
  refresh: z.array(token.extend({ usedAt: time, graceStartedAt: time.optional() })),
  /** Hashes of refresh tokens whose grace has ended. */
  spent: z.array(z.string()),
});

const grant = storedGrant.transform((stored) => {
  const isReadOnly = stored.resource.startsWith(READ_ONLY_MARK);
  const resource = stored.resource.slice(isReadOnly ? READ_ONLY_MARK.length : 0);
  return { ...stored, resource, isReadOnly };
});

export const storedGrants = z.object({ version: z.literal(1), grants: z.array(grant) });
export type Grant = z.output<typeof grant>;

export function toStored(grants: Grant[]): z.input<typeof storedGrants> {
  return {
    version: 1,
    grants: grants.map(({ isReadOnly, ...rest }) => ({
      ...rest,
      resource: (isReadOnly ? READ_ONLY_MARK : "") + rest.resource,
    })),
  };
}

const position = z.number().int().min(0);
/** Never the text itself, which may be withdrawn later. */
const written = z.union([
  z.object({ memory: position }),
  z.object({ summary: z.object({ start: position, size: position }) }),
]);
export type Written = z.output<typeof written>;

export const storedActivity = z.object({
  version: z.literal(1),
  clients: z.array(
    z.object({
      id: z.string(),
      woke: time.optional(),
      wrote: time.optional(),
      written: written.optional(),
    }),
  ),
});
export type ClientActivity = z.output<typeof storedActivity>["clients"][number];
