// Reads version 1 of GRANTS.json, in which every grant had the shape of an OAuth approval.
import { z } from "zod";
import { type Grant, issuedTokens, type StoredGrants, time } from "./grants.js";

/** A named token had this as its redirect URI, and the token as its only access token. */
const NAMED_TOKEN_URI = "apocrypha://named-token";
/** Stood before the resource of a read-only grant. */
const READ_ONLY_MARK = "read-only:";

const oldGrant = issuedTokens.extend({
  client: z.object({ id: z.string(), clientId: z.string(), name: z.string() }),
  resource: z.string(),
  approvedAt: time,
  code: z.object({
    hash: z.string(),
    challenge: z.string(),
    redirectUri: z.string().url(),
    isSpent: z.boolean(),
  }),
});
type OldGrant = z.output<typeof oldGrant>;

function migrate(old: OldGrant, index: number, all: OldGrant[]): Grant {
  const { client, code, resource, approvedAt, ...tokens } = old;
  const { isSpent, ...approval } = code;
  // A client's approvals shared one id, which each keeps as the start of its own.
  const isAlone = all.every((other) => other === old || other.client.id !== client.id);
  const id = isAlone ? client.id : `${client.id}-${index}`;
  const isReadOnly = resource.startsWith(READ_ONLY_MARK);
  const common = { id, name: client.name, approvedAt, isReadOnly, topics: null };
  if (code.redirectUri === NAMED_TOKEN_URI) {
    return { kind: "token", ...common, hash: tokens.access[0]?.hash ?? code.hash };
  }
  return {
    kind: "oauth",
    ...common,
    ...approval,
    ...tokens,
    clientId: client.clientId,
    resource: resource.replace(READ_ONLY_MARK, ""),
    isRedeemed: isSpent,
  };
}

export const grantsFromVersion1 = z.object({ grants: z.array(oldGrant) }).transform(
  ({ grants }): StoredGrants => ({
    grants: grants.map(migrate),
    revoked: [],
    revokedListedSince: Date.now(),
  }),
);
