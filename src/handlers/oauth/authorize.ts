// /authorize: checking what a client asks, asking the owner, and sending the answer back.
import { isDocumentUrl } from "../../../schema/client-documents.js";
import type { Limits } from "../../../schema/grants.js";
import { type Asked, type Approval, authorizationRequest } from "../../../schema/oauth.js";
import { clientOf, decodeField, encodeField, isSameAddress } from "../../runtime/auth/client-id.js";
import type { Applicant, Clients } from "../../runtime/auth/clients.js";
import { isCrossSite } from "../../runtime/http/forms.js";
import { describeTopics } from "../access-words.js";
import { AGENT_TOPICS, agentCalled, isNewHookOf } from "../setups/agents.js";
import { approvalPage } from "../web/access/approval.js";
import { tickedTopics } from "../web/access/fields.js";
import { seeOther } from "../web/parts/layout.js";
import type { Site } from "../web/requests/context.js";
import { documentAt } from "./client-documents.js";
import { invalidRequest, OAuthError, resourceProblem } from "./refusals.js";

const UNKNOWN_CLIENT =
  "This client is not registered here. Remove the connector from your assistant and add it again, leaving client ID and secret blank.";
const UNKNOWN_REDIRECT =
  "The address for the answer (redirect_uri) is not one that this client registered. Start again from your assistant; if this repeats, have it register automatically.";

/** Only a client whose redirect URI is its own may be answered there. */
async function identify(asked: Asked, clients: Clients): Promise<Applicant> {
  const { client_id: clientId } = asked;
  // Damaged grants are reported here, before the owner goes to fetch the key.
  const grants = clients.grants();
  const document = isDocumentUrl(clientId) ? await documentAt(clientId, grants) : undefined;
  const client = document ?? clientOf(clientId);
  if (!client) throw invalidRequest(UNKNOWN_CLIENT);
  const registered = client.redirectUris;
  const redirectUri = asked.redirect_uri ?? (registered.length === 1 ? registered[0] : undefined);
  const isRegistered = redirectUri && registered.some((uri) => isSameAddress(uri, redirectUri));
  if (!isRegistered || !URL.canParse(redirectUri)) throw invalidRequest(UNKNOWN_REDIRECT);
  return { clientId, name: client.name, document, redirectUri };
}

function problemWith(asked: Asked, origin: string): OAuthError | undefined {
  if (asked.response_type !== "code") {
    const code = asked.response_type ? "unsupported_response_type" : "invalid_request";
    return new OAuthError(code, "response_type must be code.");
  }
  if (!/^[\w-]{43}$/.test(asked.code_challenge ?? "")) {
    return invalidRequest("code_challenge must be 43 characters of base64url.");
  }
  if (asked.code_challenge_method !== "S256") {
    return invalidRequest("code_challenge_method must be S256.");
  }
  return resourceProblem(origin, asked.resource);
}

/** If the request is sound, `decide` gives a page for the owner, or a code or error for the client. */
async function answer(
  { origin, clients }: Site,
  asked: Asked,
  decide: (client: Applicant) => Promise<Response | string | OAuthError>,
): Promise<Response> {
  const client = await identify(asked, clients);
  const result = problemWith(asked, origin) ?? (await decide(client));
  if (result instanceof Response) return result;
  const fields = new URLSearchParams(
    typeof result === "string"
      ? { code: result }
      : { error: result.code, error_description: result.message },
  );
  if (asked.state !== undefined) fields.set("state", asked.state);
  fields.set("iss", origin);
  const separator = client.redirectUri.includes("?") ? "&" : "?";
  return seeOther(client.redirectUri + separator + fields.toString());
}

/** offline_access asks for a refresh token, not for more access. */
function asksOnlyToRead({ scope = [] }: Asked): boolean {
  const names = [scope].flat().flatMap((list) => list.match(/\S+/g) ?? []);
  return names.includes("read") && names.every((name) => ["read", "offline_access"].includes(name));
}

/**
 * What the page starts with: the topics of the agent's new set-up, or of the client's last sign-in,
 * whichever is later. A document's id is shared by every installation, and carries nothing over.
 */
function suggestedLimits(asked: Asked, client: Applicant, clients: Clients): Limits {
  const agent = agentCalled(client.name);
  const all = clients.list();
  const earlier = all.findLast(({ clientId }) => clientId === client.clientId && !client.document);
  const latest = all.findLast((one) => one === earlier || (agent && isNewHookOf(agent, one)));
  const usual = agent ? AGENT_TOPICS : null;
  return {
    isReadOnly: earlier?.readOnly || asksOnlyToRead(asked),
    topics: latest?.kind === "token" ? latest.topics : (earlier?.topics ?? usual),
  };
}

/** The form carries the whole request, so showing it stores nothing and it never goes stale. */
export function authorize(asked: Asked, site: Site): Promise<Response> {
  const { origin, clients, services } = site;
  return answer(site, asked, async (client) => {
    const limits = suggestedLimits(asked, client, clients);
    const agentSees = agentCalled(client.name) && (await describeTopics(services, limits.topics));
    return approvalPage({ ...client, origin, request: encodeField(asked), limits, agentSees });
  });
}

export function approve(form: Approval, site: Site, request: Request): Promise<Response> {
  const { origin, ownerKey, clients, services } = site;
  if (isCrossSite(request, origin)) {
    const reason = "This form came from another site. Start again from your assistant.";
    throw new OAuthError("access_denied", reason);
  }
  const asked = authorizationRequest.safeParse(decodeField(form.request)).data;
  if (!asked) throw invalidRequest("The form is incomplete. Start again from your assistant.");
  return answer(site, asked, async (client) => {
    if (form.decision === "deny") {
      return new OAuthError("access_denied", "The owner denied access.");
    }
    const limits = { isReadOnly: form.read_only !== undefined, topics: tickedTopics(form) };
    const again = { ...client, origin, request: form.request, limits };
    if (limits.topics?.length === 0) return approvalPage(again);
    const failure = ownerKey.check(form.access_key, request.headers);
    if (failure) return approvalPage({ ...again, failure });
    const { id, token: code } = await clients.approve(client, limits, asked.code_challenge ?? "");
    services.log.info({ client: id, ...limits }, "A client was approved");
    return code;
  });
}
