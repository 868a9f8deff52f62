import { GRANT_TYPES, SECRET_PREFIXES } from "../../../schema/oauth.js";
import type { RevokeInput, TokenInput } from "../../generated/oauth.js";
import { OAuthError } from "../../runtime/auth/oauth-error.js";
import { jsonResponse } from "../../runtime/http/app.js";
import { authenticateClient } from "./client-auth.js";
import type { OAuthContext } from "./context.js";
import { resourceProblem } from "./authorization-request.js";

function required(input: TokenInput, name: "code" | "code_verifier" | "refresh_token"): string {
  const value = input[name];
  if (value === undefined) throw new OAuthError("invalid_request", `${name} is required.`);
  return value;
}

/** Everything is checked before a code or token is touched, so a refusal spends nothing. */
export async function token(input: TokenInput, context: OAuthContext): Promise<Response> {
  const { request, origin, grants } = context;
  if (!GRANT_TYPES.some((type) => type === input.grant_type)) {
    throw new OAuthError("unsupported_grant_type", `Use ${GRANT_TYPES.join(" or ")}.`);
  }
  const clientId = authenticateClient(input, request);
  const problem = resourceProblem(input.resource, origin);
  if (problem) throw problem;
  if (input.grant_type === "refresh_token") {
    return jsonResponse(200, await grants.refresh(clientId, required(input, "refresh_token")));
  }
  const [code, verifier] = [required(input, "code"), required(input, "code_verifier")];
  if (!/^[\w.~-]{43,128}$/.test(verifier)) {
    throw new OAuthError("invalid_grant", "code_verifier must be 43 to 128 URL-safe characters.");
  }
  return jsonResponse(200, await grants.redeem(clientId, code, verifier, input.redirect_uri));
}

/** An unknown token, or another client's, gets the same answer and changes nothing. */
export async function revoke(input: RevokeInput, context: OAuthContext): Promise<Response> {
  const { request, clients, grants } = context;
  if (input.token.startsWith(SECRET_PREFIXES.named)) {
    // A named token belongs to no client, so whoever holds it may end it.
    const grant = clients.find(input.token);
    if (grant) await clients.edit(grant, () => "revoke");
  } else await grants.revoke(authenticateClient(input, request), input.token);
  return jsonResponse(200, {});
}
