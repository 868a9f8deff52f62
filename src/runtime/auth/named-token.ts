// A named token is stored as a grant whose one access token never expires. So it is listed, made
// read-only and revoked like any client, and every release that reads format 1 honours it.
import { randomBytes } from "node:crypto";
import { END_OF_TIME, type Grant, NAMED_TOKEN_URI } from "../../../schema/grants.js";
import { SCOPE } from "../../../schema/oauth.js";
import { hashOf } from "./tokens.js";

export function isNamedToken({ client }: Grant): boolean {
  return client.clientId.startsWith(NAMED_TOKEN_URI);
}

export function namedTokenGrant(
  token: string,
  name: string,
  { resource, isReadOnly }: Pick<Grant, "resource" | "isReadOnly">,
): Grant {
  const id = randomBytes(6).toString("hex");
  return {
    client: { id, clientId: `${NAMED_TOKEN_URI}/${id}`, name },
    resource,
    isReadOnly,
    scope: SCOPE,
    approvedAt: Date.now(),
    // No secret hashes to an id, so this code and this refresh token can never be presented.
    code: { hash: id, challenge: "", redirectUri: NAMED_TOKEN_URI, isSpent: true },
    refresh: [{ hash: id, usedAt: END_OF_TIME }],
    access: [{ hash: hashOf(token), expiresAt: END_OF_TIME }],
    spent: [],
  };
}
