import { Refusal } from "../errors.js";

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
