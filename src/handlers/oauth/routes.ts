import { assertBodySize, type EventHandler, type H3, type H3Event, handleCors } from "h3/node";
import type { z } from "zod";
import { discovery } from "../../../schema/discovery.js";
import type { Endpoint } from "../../../schema/http.js";
import { OAUTH_LIMITS, oauthEndpoints } from "../../../schema/oauth.js";
import { describeIssues } from "../../../schema/values.js";
import { type MountEndpoint, registerEndpoints } from "../../generated/oauth.js";
import { parseWithoutNulls } from "../../runtime/auth/client-id.js";
import { refusalOf } from "../../runtime/errors.js";
import { errorResponse, jsonResponse } from "../../runtime/http/app.js";
import { readFields } from "../../runtime/http/forms.js";
import { errorPage } from "../web/parts/layout.js";
import type { Site } from "../web/requests/context.js";
import { approve, authorize } from "./authorize.js";
import { invalidRequest, OAuthError } from "./refusals.js";
import { register } from "./registration.js";
import { revoke, token } from "./token.js";

async function readInput<Input>(
  event: H3Event,
  { json }: Endpoint,
  schema: z.ZodType<Input, z.ZodTypeDef, unknown>,
): Promise<Input> {
  const given = json ? parseWithoutNulls(await event.req.text()) : await readFields(event);
  const { data, error } = schema.safeParse(given);
  if (!error) return data;
  if (!json) throw invalidRequest(`${describeIssues(error)} Send each field once, form-encoded.`);
  const isRedirect = error.issues.some(({ path }) => path[0] === "redirect_uris");
  const reason = given === undefined ? "Send the registration as JSON." : describeIssues(error);
  throw new OAuthError(isRedirect ? "invalid_redirect_uri" : "invalid_client_metadata", reason);
}

/** Mounts a route that a page of any origin may call, which is safe as it uses no cookies. */
function openToBrowsers(app: H3, method: string, path: string, answer: EventHandler): void {
  app.all(path, (event) => {
    const preflight = handleCors(event, { origin: "*", methods: [method] });
    if (preflight) return preflight;
    if (event.req.method.replace("HEAD", "GET") === method) return answer(event);
    return errorResponse(405, "method_not_allowed", `Use ${method}.`, { allow: method });
  });
}

/** A refusal that is not OAuth's own comes from the grants file or the disk, and may be temporary. */
function asOAuthError(error: unknown): OAuthError {
  if (error instanceof OAuthError) return error;
  return new OAuthError("temporarily_unavailable", refusalOf(error).message);
}

export function mountOAuth(app: H3, site: Site): void {
  const mount: MountEndpoint<Site> = (name, schema, handle) => {
    const endpoint: Endpoint = oauthEndpoints[name];
    const { method, path, isPage } = endpoint;
    const answer: EventHandler = async (event) => {
      assertBodySize(event, OAUTH_LIMITS.bodyBytes);
      try {
        return await handle(await readInput(event, endpoint, schema), site, event.req);
      } catch (error) {
        const { status, code, message } = asOAuthError(error);
        site.services.log.info({ endpoint: name, refused: code }, message);
        if (isPage) return errorPage(status, message);
        const challenge = { "www-authenticate": 'Basic realm="apocrypha"' };
        const triedHeader = status === 401 && event.req.headers.has("authorization");
        return errorResponse(status, code, message, triedHeader ? challenge : {});
      }
    };
    if (isPage) app.on(method, path, answer);
    else openToBrowsers(app, method, path, answer);
  };

  for (const { paths, document } of Object.values(discovery)) {
    for (const path of paths) {
      openToBrowsers(app, "GET", path, () => jsonResponse(200, document(site.origin)));
    }
  }
  registerEndpoints(mount, { register, authorize, approve, token, revoke });
}
