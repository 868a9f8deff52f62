import { SECRET_PREFIXES } from "../../../schema/oauth.js";
import type { RevokeInput } from "../../generated/oauth.js";
import { jsonResponse } from "../../runtime/http/app.js";
import { authenticateClient } from "./client-auth.js";
import type { OAuthContext } from "./context.js";

/** An unknown token, or another client's, gets the same answer and changes nothing. */
export async function revoke(
  input: RevokeInput,
  { request, grants }: OAuthContext,
): Promise<Response> {
  // A named token belongs to no client, so whoever holds it may end it.
  if (input.token.startsWith(SECRET_PREFIXES.named)) await grants.revokeNamed(input.token);
  else await grants.revoke(authenticateClient(input, request), input.token);
  return jsonResponse(200, {});
}
