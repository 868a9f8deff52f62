// Checking what a client asks of /authorize, and sending the answer back to it.
import { isDocumentUrl } from "../../../schema/client-documents.js";
import type { OAuthGrant } from "../../../schema/grants.js";
import { mcp } from "../../../schema/http.js";
import type { AuthorizeInput } from "../../generated/oauth.js";
import { documentAt } from "../../runtime/auth/client-documents.js";
import { clientOf, isSameAddress } from "../../runtime/auth/client-id.js";
import type { Clients } from "../../runtime/auth/clients.js";
import { OAuthError } from "../../runtime/auth/oauth-error.js";
import { seeOther } from "../web/parts/layout.js";

/** A request whose client and redirect URI belong together, so that it may be answered there. */
export interface VerifiedRequest extends AuthorizeInput {
  client: Pick<OAuthGrant, "clientId" | "name" | "document" | "redirectUri">;
}

export async function verify(input: AuthorizeInput, clients: Clients): Promise<VerifiedRequest> {
  const { client_id: id } = input;
  // Damaged grants are reported here, before the owner goes to fetch the key.
  const grants = clients.grants();
  const document = isDocumentUrl(id) ? await documentAt(id, grants) : undefined;
  const client = document ?? clientOf(id);
  if (!client) {
    throw new OAuthError(
      "invalid_request",
      "This client is not registered here. Remove the connector from your assistant and add it again, leaving client ID and secret blank.",
    );
  }
  const registered = client.redirectUris;
  const redirectUri = input.redirect_uri ?? (registered.length === 1 ? registered[0] : undefined);
  const isRegistered = redirectUri && registered.some((uri) => isSameAddress(uri, redirectUri));
  if (!isRegistered || !URL.canParse(redirectUri)) {
    throw new OAuthError(
      "invalid_request",
      "The address for the answer (redirect_uri) is not one that this client registered. Start again from your assistant; if this repeats, have it register automatically.",
    );
  }
  return { ...input, client: { clientId: id, name: client.name, document, redirectUri } };
}

/** Clients spell the resource in several ways, or leave it out. */
export function resourceProblem(
  given: AuthorizeInput["resource"],
  origin: string,
): OAuthError | undefined {
  const ours = ["/", mcp.path, `${mcp.path}/`].map((path) => new URL(path, origin).href);
  const isOurs = (uri: string): boolean => URL.canParse(uri) && ours.includes(new URL(uri).href);
  if ([given ?? []].flat().every(isOurs)) return undefined;
  return new OAuthError("invalid_target", `resource must be ${origin}${mcp.path}`);
}

export function problemWith(request: VerifiedRequest, origin: string): OAuthError | undefined {
  if (request.response_type !== "code") {
    const code = request.response_type ? "unsupported_response_type" : "invalid_request";
    return new OAuthError(code, "response_type must be code.");
  }
  if (!/^[\w-]{43}$/.test(request.code_challenge ?? "")) {
    return new OAuthError("invalid_request", "code_challenge must be 43 characters of base64url.");
  }
  if (request.code_challenge_method !== "S256") {
    return new OAuthError("invalid_request", "code_challenge_method must be S256.");
  }
  return resourceProblem(request.resource, origin);
}

export function answer(
  { client: { redirectUri }, state }: VerifiedRequest,
  origin: string,
  result: string | OAuthError,
): Response {
  const fields = new URLSearchParams(
    typeof result === "string"
      ? { code: result }
      : { error: result.code, error_description: result.message },
  );
  if (state !== undefined) fields.set("state", state);
  fields.set("iss", origin);
  return seeOther(`${redirectUri}${redirectUri.includes("?") ? "&" : "?"}${fields.toString()}`);
}
