// Giving a client its id and secret, and checking them when it comes back.
import { unescape } from "node:querystring";
import { isDocumentUrl } from "../../../schema/client-documents.js";
import { GRANT_TYPES, type Registered, type Registration, SCOPE } from "../../../schema/oauth.js";
import { clientOf, newClientId } from "../../runtime/auth/client-id.js";
import { hashOf, isSameSecret, newSecret } from "../../runtime/auth/tokens.js";
import { jsonResponse } from "../../runtime/http/app.js";
import { invalidClient } from "./refusals.js";

interface Credentials {
  client_id?: string;
  client_secret?: string;
}

/** Stores nothing. Every client gets the same grant types and scope, whatever it asks for. */
export function register(input: Registration): Response {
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

function basicCredentials({ headers }: Request): Credentials | undefined {
  const encoded = /^Basic +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1];
  if (!encoded) return undefined;
  const [id = "", secret = ""] = Buffer.from(encoded, "base64").toString().split(":");
  return { client_id: unescape(id), client_secret: unescape(secret) };
}

/** Gives the client's id. Its secret may come in the header or the body, however it registered. */
export function authenticateClient(form: Credentials, request: Request): string {
  const { client_id = "", client_secret = "" } = basicCredentials(request) ?? form;
  if (form.client_id !== undefined && form.client_id !== client_id) {
    throw invalidClient("The header and the body name different clients.");
  }
  // Its document is not needed here: a grant opens only to the id that it was given to.
  if (isDocumentUrl(client_id)) {
    if (client_secret === "") return client_id;
    throw invalidClient("A client with a metadata document has no secret.");
  }
  const client = clientOf(client_id);
  if (!client) throw invalidClient("The client is unknown. Register again.");
  if (client.secretHash !== undefined && !isSameSecret(hashOf(client_secret), client.secretHash)) {
    throw invalidClient("The client secret is missing or wrong.");
  }
  return client_id;
}
