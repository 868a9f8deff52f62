import { authorizationRequest } from "../../../schema/oauth.js";
import type { ApproveInput, AuthorizeInput } from "../../generated/oauth.js";
import {
  type Client,
  clientOf,
  decodeField,
  encodeField,
  isSameAddress,
} from "../../runtime/auth/client-id.js";
import type { Clients, ConnectedClient } from "../../runtime/auth/clients.js";
import { OAuthError } from "../../runtime/auth/oauth-error.js";
import { isCrossSite } from "../../runtime/http/forms.js";
import { approvalPage } from "../web/access/approval.js";
import { seeOther } from "../web/parts/layout.js";
import type { OAuthContext } from "./context.js";
import { resourceProblem } from "./resource.js";

/** A request whose client and redirect URI belong together, so that it may be answered there. */
interface Asking extends AuthorizeInput {
  client: Client;
  redirectUri: string;
}

function verify(input: AuthorizeInput): Asking {
  const client = clientOf(input.client_id);
  if (/^https?:/i.test(input.client_id)) {
    throw new OAuthError(
      "invalid_request",
      "This client gave a web address as its id, which this server does not take. Remove the connector and add it again. In Claude, choose “Register automatically” instead of its published identity; elsewhere, choose dynamic client registration.",
    );
  }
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
      "The address for the answer (redirect_uri) is not one that this client registered. Start again from your assistant.",
    );
  }
  return { ...input, client, redirectUri };
}

function problemWith(asking: Asking, origin: string): OAuthError | undefined {
  if (asking.response_type !== "code") {
    const code = asking.response_type ? "unsupported_response_type" : "invalid_request";
    return new OAuthError(code, "response_type must be code.");
  }
  if (!/^[\w-]{43}$/.test(asking.code_challenge ?? "")) {
    return new OAuthError("invalid_request", "code_challenge must be 43 characters of base64url.");
  }
  if (asking.code_challenge_method !== "S256") {
    return new OAuthError("invalid_request", "code_challenge_method must be S256.");
  }
  return resourceProblem(asking.resource, origin);
}

function answer(
  { redirectUri, state }: Asking,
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

/** offline_access asks for a refresh token, not for more access. */
function asksOnlyToRead({ scope = [] }: Asking): boolean {
  const names = [scope].flat().flatMap((list) => list.match(/\S+/g) ?? []);
  return names.includes("read") && names.every((name) => ["read", "offline_access"].includes(name));
}

/** What the owner has already chosen for this client carries over to its next approval. */
function earlier({ client }: Asking, clients: Clients): ConnectedClient | undefined {
  return clients.list().find(({ clientId }) => clientId === client.clientId);
}

/** The form carries the whole request, so showing it stores nothing and it never goes stale. */
export function authorize(input: AuthorizeInput, { origin, clients }: OAuthContext): Response {
  const asking = verify(input);
  const problem = problemWith(asking, origin);
  if (problem) return answer(asking, origin, problem);
  // This also reports damaged grants, before the owner goes to fetch the key.
  const isReadOnly = earlier(asking, clients)?.readOnly || asksOnlyToRead(asking);
  return approvalPage({ ...asking, origin, request: encodeField(input), isReadOnly });
}

export async function approve(form: ApproveInput, context: OAuthContext): Promise<Response> {
  const { request, origin, ownerKey, grants } = context;
  if (isCrossSite(request, origin)) {
    throw new OAuthError(
      "access_denied",
      "This form came from another site. Start again from your assistant.",
    );
  }
  const input = authorizationRequest.safeParse(decodeField(form.request)).data;
  if (!input) {
    throw new OAuthError(
      "invalid_request",
      "The form is incomplete. Start again from your assistant.",
    );
  }
  const asking = verify(input);
  const problem = problemWith(asking, origin);
  if (problem) return answer(asking, origin, problem);
  if (form.decision === "deny") {
    return answer(asking, origin, new OAuthError("access_denied", "The owner denied access."));
  }
  const failure = await ownerKey.check(form.access_key, request.headers);
  const isReadOnly = form.read_only !== undefined;
  if (failure)
    return approvalPage({ ...asking, origin, request: form.request, isReadOnly, failure });
  const { client, redirectUri, code_challenge: challenge = "" } = asking;
  const { clientId, name } = client;
  const code = await grants.approve({ clientId, name, redirectUri, challenge, isReadOnly });
  return answer(asking, origin, code);
}
