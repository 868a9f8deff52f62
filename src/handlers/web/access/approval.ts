import { isDocumentUrl } from "../../../../schema/client-documents.js";
import type { Limits } from "../../../../schema/grants.js";
import { LOOPBACK_REDIRECT, oauthEndpoints } from "../../../../schema/oauth.js";
import { destinationOf } from "../../../runtime/auth/client-id.js";
import type { Applicant } from "../../../runtime/auth/clients.js";
import type { KeyFailure } from "../../../runtime/auth/owner-key.js";
import { hint, notice } from "../parts/boxes.js";
import { html, type Markup } from "../parts/html.js";
import { keyField, keyStatus } from "../parts/key-form.js";
import { page } from "../parts/layout.js";
import { limitFields, NONE_TICKED } from "./fields.js";

interface Approval extends Applicant {
  origin: string;
  /** Posted back unchanged. */
  request: string;
  limits: Limits;
  /** For a coding agent: which memories it starts with, and how many. */
  agentSees?: string;
  failure?: KeyFailure;
}

const ASSISTANT_CALLBACK =
  /^https:\/\/(claude\.(ai|com)\/api\/mcp\/auth_callback|chatgpt\.com\/(connector_platform_oauth_redirect|connector\/oauth\/[\w-]+))$/;

function caution(redirectUri: string): string | undefined {
  if (LOOPBACK_REDIRECT.test(redirectUri) || !/^https:/i.test(redirectUri)) {
    return "That is a program on this device. Any local program could ask in this way.";
  }
  if (ASSISTANT_CALLBACK.test(redirectUri)) return undefined;
  return "That is not the usual address of Claude or ChatGPT. Make sure that you trust it.";
}

function whatIsVerified(clientId: string): Markup {
  if (!isDocumentUrl(clientId)) return html`The app chose this name. It is not verified.`;
  return html`The app chose this name. All that is verified is that its details are published by <strong>${destinationOf(clientId)}</strong>.`;
}

export function approvalPage(approval: Approval): Response {
  const { origin, clientId, name, redirectUri, request, limits, agentSees, failure } = approval;
  const warning = caution(redirectUri);
  const isNoneTicked = limits.topics?.length === 0;
  const lead = html`Approve only if you have just started connecting it to <strong>${new URL(origin).host}</strong> yourself.`;
  const body = html`<dl class="facts">
<dt>Who asks</dt>
<dd><bdi class="value">${name}</bdi><span class="hint">${whatIsVerified(clientId)}</span></dd>
<dt>Where the answer goes</dt>
<dd><span class="value">${destinationOf(redirectUri)}</span>${warning && html`<span class="notice">${warning}</span>`}</dd>
<dt>What it allows</dt>
<dd>Reading your memories, within the limits below, until you revoke it. Unless it is read-only, also adding and withdrawing them. It can never edit or delete one.</dd>
</dl>
<form method="post" action="${oauthEndpoints.approve.path}">
<input type="hidden" name="request" value="${request}">
${agentSees && hint(`This coding agent starts with ${agentSees}.`)}${isNoneTicked && notice(NONE_TICKED)}${limitFields(limits)}
${keyField(failure)}
<div class="row actions">
<button type="submit" name="decision" value="approve" class="primary">Approve</button>
<button type="submit" name="decision" value="deny" formnovalidate>Deny</button>
</div>
</form>`;
  const heading = "Let this app use your memory?";
  const status = isNoneTicked ? { status: 400 } : keyStatus(failure);
  return page({ title: "Approve access", heading, lead, body, ...status });
}
