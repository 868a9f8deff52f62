// GRANTS.json. A grant is one approval or one named token, with its own name and limits.
import { z } from "zod";

const LATEST_DATE = 8.64e15;
export const time = z.number().int().min(0).max(LATEST_DATE).describe("Milliseconds since 1970");

const issuedToken = z.object({
  hash: z.string(),
  /** The hash of the refresh token that it was issued from, until its own first use. */
  parent: z.string().optional(),
});

export const issuedTokens = z.object({
  access: z.array(issuedToken.extend({ expiresAt: time })),
  refresh: z.array(issuedToken.extend({ usedAt: time, graceStartedAt: time.optional() })),
  /** Hashes of refresh tokens whose grace has ended. */
  spent: z.array(z.string()),
});

const anyGrant = z.object({
  /** What the owner types to revoke it. */
  id: z.string(),
  name: z.string(),
  approvedAt: time,
  isReadOnly: z.boolean(),
  /** Of the named token, or of the approval's code. It identifies the grant in every backup. */
  hash: z.string(),
});

const oauthGrant = anyGrant.merge(issuedTokens).extend({
  kind: z.literal("oauth"),
  clientId: z.string(),
  resource: z.string(),
  redirectUri: z.string().url(),
  challenge: z.string(),
  isRedeemed: z.boolean(),
});

const tokenGrant = anyGrant.extend({ kind: z.literal("token") });

export const storedGrants = z.object({
  grants: z.array(z.discriminatedUnion("kind", [oauthGrant, tokenGrant])),
  /** The hashes of revoked grants, so that restoring a backup does not bring them back. */
  revoked: z.array(z.string()),
  /** Version 1 kept no such list, so a grant older than this may be revoked and not on it. */
  revokedListedSince: time,
});

export type StoredGrants = z.output<typeof storedGrants>;
export type OAuthGrant = z.output<typeof oauthGrant>;
export type Grant = StoredGrants["grants"][number];

const position = z.number().int().min(0);
/** Never the text itself, which may be withdrawn later. */
export const written = z.union([
  z.object({ memory: position }),
  z.object({ summary: z.object({ start: position, size: position }) }),
]);

export type Written = z.output<typeof written>;
