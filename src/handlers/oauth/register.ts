import { GRANT_TYPES, type Registered, SCOPE } from "../../../schema/oauth.js";
import type { RegisterInput } from "../../generated/oauth.js";
import { newClientId } from "../../runtime/auth/client-id.js";
import { newSecret } from "../../runtime/auth/tokens.js";
import { jsonResponse } from "../../runtime/http/app.js";

/** Stores nothing. Every client gets the same grant types and scope, whatever it asks for. */
export function register(input: RegisterInput): Response {
  const secret = input.token_endpoint_auth_method === "none" ? undefined : newSecret("client");
  return jsonResponse(201, {
    ...input,
    client_id: newClientId(input.client_name, input.redirect_uris, secret),
    client_id_issued_at: Math.floor(Date.now() / 1000),
    ...(secret && { client_secret: secret, client_secret_expires_at: 0 }),
    grant_types: [...GRANT_TYPES],
    response_types: ["code"],
    scope: SCOPE,
  } satisfies Registered);
}
