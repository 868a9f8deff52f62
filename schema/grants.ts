// GRANTS.json. A grant is one approval, named token or calendar key, with its own name and limits.
import { z } from "zod";
import { TOPICS } from "./topics.js";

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

const limits = z.object({
  isReadOnly: z.boolean(),
  /** The only topics that it sees, or null for everything. Its notes take the first. */
  topics: z.array(z.enum(TOPICS)).min(1).nullable().default(null),
});

const clientDocument = z.object({ name: z.string(), redirectUris: z.array(z.string()) });

const anyGrant = limits.extend({
  /** What the owner types to revoke it. */
  id: z.string(),
  name: z.string(),
  approvedAt: time,
  /** Of the token or key, or of the approval's code. It identifies the grant in every backup. */
  hash: z.string(),
});

const oauthGrant = anyGrant.merge(issuedTokens).extend({
  kind: z.literal("oauth"),
  clientId: z.string(),
  /** A copy of the client's metadata document, if its id is the address of one. */
  document: clientDocument.optional(),
  resource: z.string(),
  redirectUri: z.string().url(),
  challenge: z.string(),
  isRedeemed: z.boolean(),
});

const tokenGrant = anyGrant.extend({
  kind: z.enum(["token", "calendar"]),
  /** Taken off at its first use. */
  lapsesIfUnused: z.boolean().optional(),
});

export const storedGrants = z.object({
  grants: z.array(z.discriminatedUnion("kind", [oauthGrant, tokenGrant])),
  /** The hashes of revoked grants, so that restoring a backup does not bring them back. */
  revoked: z.array(z.string()),
  /** Version 1 kept no such list, so a grant older than this may be revoked and not on it. */
  revokedListedSince: time,
});

export type StoredGrants = z.output<typeof storedGrants>;
export type Limits = z.output<typeof limits>;
export type ClientDocument = z.output<typeof clientDocument>;
export type TokenGrant = z.output<typeof tokenGrant>;
export type OAuthGrant = z.output<typeof oauthGrant>;
export type Grant = StoredGrants["grants"][number];
