import { unescape } from "node:querystring";
import { isDocumentUrl } from "../../../schema/client-documents.js";
import { clientOf } from "../../runtime/auth/client-id.js";
import { OAuthError } from "../../runtime/auth/oauth-error.js";
import { hashOf, isSameSecret } from "../../runtime/auth/tokens.js";

interface Credentials {
  client_id?: string;
  client_secret?: string;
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
    throw new OAuthError("invalid_client", "The header and the body name different clients.");
  }
  // Its document is not needed here: a grant opens only to the id that it was given to.
  if (isDocumentUrl(client_id)) {
    if (client_secret === "") return client_id;
    throw new OAuthError("invalid_client", "A client with a metadata document has no secret.");
  }
  const client = clientOf(client_id);
  if (!client) throw new OAuthError("invalid_client", "The client is unknown. Register again.");
  if (client.secretHash !== undefined && !isSameSecret(hashOf(client_secret), client.secretHash)) {
    throw new OAuthError("invalid_client", "The client secret is missing or wrong.");
  }
  return client_id;
}
