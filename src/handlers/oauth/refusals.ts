// OAuth's errors, and the checks of a request that several endpoints make.
import { mcp } from "../../../schema/http.js";
import { Refusal } from "../../runtime/errors.js";

const STATUS = {
  invalid_request: 400,
  invalid_client: 401,
  invalid_grant: 400,
  invalid_target: 400,
  invalid_redirect_uri: 400,
  invalid_client_metadata: 400,
  unsupported_grant_type: 400,
  unsupported_response_type: 400,
  access_denied: 403,
  temporarily_unavailable: 503,
} as const;

/** The message never quotes the request, so it is safe to show and to log. */
export class OAuthError extends Refusal {
  readonly status: number;

  constructor(
    readonly code: keyof typeof STATUS,
    description: string,
  ) {
    // RFC 6749 allows no double quote in a description.
    super(description.replaceAll('"', "'"));
    this.status = STATUS[code];
  }
}

function withCode(code: keyof typeof STATUS): (reason: string) => OAuthError {
  return (reason) => new OAuthError(code, reason);
}

export const invalidRequest = withCode("invalid_request");
export const invalidClient = withCode("invalid_client");
export const invalidGrant = withCode("invalid_grant");

/** Clients spell the resource in several ways, or leave it out. */
export function resourceProblem(
  origin: string,
  given: string | string[] = [],
): OAuthError | undefined {
  const ours = ["/", mcp.path, `${mcp.path}/`].map((path) => new URL(path, origin).href);
  const named = [given].flat().map((uri) => URL.parse(uri)?.href ?? "");
  if (named.every((href) => ours.includes(href))) return undefined;
  return new OAuthError("invalid_target", `resource must be ${origin}${mcp.path}`);
}
