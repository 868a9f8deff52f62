// The Docs API's errors, as its documentation and public logs give them.
export class GoogleError extends Error {
  constructor(
    readonly code: number,
    readonly body: unknown,
  ) {
    super(JSON.stringify(body));
  }
}

function apiError(code: number, status: string, message: string, reason?: string) {
  const info = { "@type": "type.googleapis.com/google.rpc.ErrorInfo", domain: "googleapis.com" };
  const details = reason && [{ ...info, reason, metadata: {} }];
  return new GoogleError(code, { error: { code, message, status, details } });
}

export const invalid = (message: string) => apiError(400, "INVALID_ARGUMENT", message);

export const tokenError = (code: number, error: string, error_description: string) =>
  new GoogleError(code, { error, error_description });

export const ERRORS = {
  deadToken: tokenError(400, "invalid_grant", "Token has been expired or revoked."),
  wrongClient: tokenError(401, "invalid_client", "Unauthorized"),
  officeFile: apiError(
    400,
    "FAILED_PRECONDITION",
    "This operation is not supported for this document. The document must not be an Office file.",
  ),
  pdf: invalid("Request contains an invalid argument."),
  badAccessToken: apiError(
    401,
    "UNAUTHENTICATED",
    "Request had invalid authentication credentials.",
  ),
  apiDisabled: apiError(
    403,
    "PERMISSION_DENIED",
    "Google Docs API has not been used in project 1 before or it is disabled.",
    "SERVICE_DISABLED",
  ),
  scopeMissing: apiError(
    403,
    "PERMISSION_DENIED",
    "Request had insufficient authentication scopes.",
    "ACCESS_TOKEN_SCOPE_INSUFFICIENT",
  ),
  noPermission: apiError(403, "PERMISSION_DENIED", "The caller does not have permission"),
  notFound: apiError(404, "NOT_FOUND", "Requested entity was not found."),
  quota: apiError(429, "RESOURCE_EXHAUSTED", "Quota exceeded.", "RATE_LIMIT_EXCEEDED"),
  internal: apiError(500, "INTERNAL", "Internal error encountered."),
  gateway: new GoogleError(502, "<html>Bad gateway</html>"),
};
