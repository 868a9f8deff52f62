import type { RevokeInput } from "../../generated/oauth.js";
import { jsonResponse } from "../../runtime/http/app.js";
import { authenticateClient } from "./client-auth.js";
import type { OAuthContext } from "./context.js";

/** An unknown token, or another client's, gets the same answer and changes nothing. */
export async function revoke(
  input: RevokeInput,
  { request, grants }: OAuthContext,
): Promise<Response> {
  await grants.revoke(authenticateClient(input, request), input.token);
  return jsonResponse(200, {});
}
