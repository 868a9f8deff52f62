import { assertBodySize, type H3, type H3Event, handleCors } from "h3/node";
import type { z } from "zod";
import { OAUTH_LIMITS, type OAuthEndpoint } from "../../../schema/oauth.js";
import { describeIssues } from "../../../schema/values.js";
import {
  discoveryDocuments,
  type OAuthHandlers,
  registerEndpoints,
} from "../../generated/oauth.js";
import { parseJson } from "../auth/client-id.js";
import { OAuthError } from "../auth/oauth-error.js";
import { Refusal } from "../errors.js";
import type { Services } from "../services.js";
import { errorResponse, jsonResponse } from "./app.js";
import { fieldsOf, readForm } from "./forms.js";

async function readInput<Input>(
  event: H3Event,
  { body }: OAuthEndpoint,
  schema: z.ZodType<Input, z.ZodTypeDef, unknown>,
): Promise<Input> {
  assertBodySize(event, OAUTH_LIMITS.bodyBytes);
  if (body?.mediaType === "application/json") {
    const json = parseJson(await event.req.text());
    if (json === undefined)
      throw new OAuthError("invalid_client_metadata", "Send the registration as JSON.");
    const { data, error } = schema.safeParse(json);
    if (!error) return data;
    const isRedirect = error.issues.some(({ path }) => path[0] === "redirect_uris");
    const code = isRedirect ? "invalid_redirect_uri" : "invalid_client_metadata";
    throw new OAuthError(code, describeIssues(error));
  }
  const fields = body ? await readForm(event.req) : fieldsOf(event.url.searchParams);
  const { data, error } = schema.safeParse(fields);
  if (!error) return data;
  const advice = "Send each field once, form-encoded.";
  throw new OAuthError("invalid_request", `${describeIssues(error)} ${advice}`);
}

/** Mounts a route that a page of any origin may call, which is safe as it uses no cookies. */
function openToBrowsers(
  app: H3,
  method: "GET" | "POST",
  path: string,
  answer: (event: H3Event) => Response | Promise<Response>,
): void {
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
  if (error instanceof Refusal) return new OAuthError("temporarily_unavailable", error.message);
  throw error;
}

export function mountOAuth<Site extends { origin: string; services: Services }>(
  app: H3,
  site: Site,
  handlers: OAuthHandlers<Site & { request: Request }>,
  errorPage: (status: number, message: string) => Response,
): void {
  for (const { paths, document } of discoveryDocuments(site.origin)) {
    for (const path of paths) openToBrowsers(app, "GET", path, () => jsonResponse(200, document));
  }
  registerEndpoints((endpoint, schema, handle) => {
    const answer = async (event: H3Event): Promise<Response> => {
      try {
        const input = await readInput(event, endpoint, schema);
        return await handle(input, { ...site, request: event.req });
      } catch (error) {
        const { status, code, message } = asOAuthError(error);
        site.services.log.info({ endpoint: endpoint.name, refused: code }, message);
        if (endpoint.isPage) return errorPage(status, message);
        const challenge = { "www-authenticate": 'Basic realm="apocrypha"' };
        const triedHeader = status === 401 && event.req.headers.has("authorization");
        return errorResponse(status, code, message, triedHeader ? challenge : {});
      }
    };
    if (endpoint.isPage) app.on(endpoint.method, endpoint.path, answer);
    else openToBrowsers(app, endpoint.method, endpoint.path, answer);
  }, handlers);
}
