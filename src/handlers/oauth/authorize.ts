import type { Limits } from "../../../schema/grants.js";
import { authorizationRequest } from "../../../schema/oauth.js";
import type { ApproveInput, AuthorizeInput } from "../../generated/oauth.js";
import { decodeField, encodeField } from "../../runtime/auth/client-id.js";
import type { Clients } from "../../runtime/auth/clients.js";
import { OAuthError } from "../../runtime/auth/oauth-error.js";
import { isCrossSite } from "../../runtime/http/forms.js";
import { describeTopics } from "../access-words.js";
import { AGENT_TOPICS, agentCalled, isNewHookOf } from "../setups/agents.js";
import { approvalPage } from "../web/access/approval.js";
import { tickedTopics } from "../web/access/fields.js";
import { answer, problemWith, type VerifiedRequest, verify } from "./authorization-request.js";
import type { OAuthContext } from "./context.js";

/** offline_access asks for a refresh token, not for more access. */
function asksOnlyToRead({ scope = [] }: VerifiedRequest): boolean {
  const names = [scope].flat().flatMap((list) => list.match(/\S+/g) ?? []);
  return names.includes("read") && names.every((name) => ["read", "offline_access"].includes(name));
}

/**
 * What the page starts with: the topics of the agent's new set-up, or of the client's last sign-in,
 * whichever is later. A document's id is shared by every installation, and carries nothing over.
 */
function suggestedLimits(asked: VerifiedRequest, clients: Clients): Limits {
  const agent = agentCalled(asked.client.name);
  const all = clients.list();
  const earlier = all.findLast(
    ({ clientId }) => clientId === asked.client_id && !asked.client.document,
  );
  const latest = all.findLast((one) => one === earlier || (agent && isNewHookOf(agent, one)));
  const usual = agent ? AGENT_TOPICS : null;
  return {
    isReadOnly: earlier?.readOnly || asksOnlyToRead(asked),
    topics: latest?.kind === "token" ? latest.topics : (earlier?.topics ?? usual),
  };
}

/** The form carries the whole request, so showing it stores nothing and it never goes stale. */
export async function authorize(input: AuthorizeInput, context: OAuthContext): Promise<Response> {
  const { origin, clients, services } = context;
  const asked = await verify(input, clients);
  const problem = problemWith(asked, origin);
  if (problem) return answer(asked, origin, problem);
  const limits = suggestedLimits(asked, clients);
  const agentSees =
    agentCalled(asked.client.name) && (await describeTopics(services, limits.topics));
  return approvalPage({ ...asked.client, origin, request: encodeField(input), limits, agentSees });
}

export async function approve(form: ApproveInput, context: OAuthContext): Promise<Response> {
  const { request, origin, ownerKey, clients, grants } = context;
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
  const asked = await verify(input, clients);
  const problem = problemWith(asked, origin);
  if (problem) return answer(asked, origin, problem);
  if (form.decision === "deny") {
    return answer(asked, origin, new OAuthError("access_denied", "The owner denied access."));
  }
  const limits = { isReadOnly: form.read_only !== undefined, topics: tickedTopics(form) };
  const again = { ...asked.client, origin, request: form.request, limits };
  if (limits.topics?.length === 0) return approvalPage(again);
  const failure = await ownerKey.check(form.access_key, request.headers);
  if (failure) return approvalPage({ ...again, failure });
  const { client, code_challenge: challenge = "" } = asked;
  const code = await grants.approve({ ...client, ...limits, challenge });
  return answer(asked, origin, code);
}
