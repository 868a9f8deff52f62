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

const time = z.number().int().min(0).max(8.64e15).describe("Milliseconds since 1970");
const token = z.object({
  hash: z.string(),
  /** The refresh token that it was issued from, until its own first use. */
  parent: z.string().optional(),
});

/** One approval, and every token that descends from it. */
const grant = z.object({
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

export const storedGrants = z.object({ version: z.literal(1), grants: z.array(grant) });
export type Grant = z.output<typeof grant>;

export const storedActivity = z.object({
  version: z.literal(1),
  clients: z.array(z.object({ id: z.string(), woke: time.optional(), wrote: time.optional() })),
});
export type ClientActivity = z.output<typeof storedActivity>["clients"][number];
