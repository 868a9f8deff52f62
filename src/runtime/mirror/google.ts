// Importing this loads Google's library, so callers do it only when they need Google.
import { auth } from "@googleapis/docs";
import { ZodError } from "zod";
import { apiErrorReply, tokenErrorReply } from "../../../schema/docs.js";
import { MIRROR_TIMING } from "../../../schema/mirror.js";
import type { Config } from "../config.js";
import { withDeadline } from "../jobs/timing.js";
import { MirrorFailure, type ProblemKind } from "./problems.js";

export type OAuthClient = InstanceType<typeof auth.OAuth2>;

export interface CallOptions {
  timeout?: number;
  /** Abandons the call in hand, and refuses later ones. */
  signal?: AbortSignal;
}

/** Docs calls and token calls both go through this client's transport. */
export function oauthClient(config: Config, options: CallOptions = {}): OAuthClient {
  const { timeout = MIRROR_TIMING.call, signal: closing } = options;
  const client = new auth.OAuth2({
    clientId: config.GOOGLE_CLIENT_ID,
    clientSecret: config.GOOGLE_CLIENT_SECRET,
    endpoints: {
      oauth2TokenUrl: config.GOOGLE_TOKEN_URL,
      oauth2AuthBaseUrl: config.GOOGLE_AUTH_URL,
    },
    forceRefreshOnFailure: true,
    transporterOptions: {
      // Unlike the library's own, Node's fetch uses a proxy only with NODE_USE_ENV_PROXY=1.
      fetchImplementation: fetch,
      redirect: "error",
      retryConfig: { retry: 0 },
      adapter: (request, send) =>
        withDeadline(timeout, closing, (signal) => send({ ...request, signal })),
    },
  });
  client.setCredentials({ refresh_token: config.GOOGLE_REFRESH_TOKEN });
  return client;
}

const KIND_OF_CAUSE = new Map<string | undefined, ProblemKind>([
  ["invalid_grant", "tokenDead"],
  ["SERVICE_DISABLED", "apiDisabled"],
  ["ACCESS_TOKEN_SCOPE_INSUFFICIENT", "scopeMissing"],
  ["RATE_LIMIT_EXCEEDED", "quota"],
  ["FAILED_PRECONDITION", "officeFile"],
  ["INVALID_ARGUMENT", "refused"],
  ["UNAUTHENTICATED", "tokenDead"],
  ["PERMISSION_DENIED", "noPermission"],
  ["NOT_FOUND", "wrongId"],
]);

function kindOf(status: number, body: unknown): ProblemKind {
  if (status === 429) return "quota";
  if (status >= 500) return "unreachable";
  const token = tokenErrorReply.safeParse(body).data;
  if (token) return KIND_OF_CAUSE.get(token.error) ?? "wrongClient";
  const api = apiErrorReply.safeParse(body).data?.error;
  const causes = [...(api?.details ?? []).map(({ reason }) => reason), api?.status];
  return causes.map((cause) => KIND_OF_CAUSE.get(cause)).find(Boolean) ?? "unreachable";
}

/** The library's errors hold the refresh token and memory text, so none gets past here. */
export async function askGoogle<Result>(
  call: () => Promise<Result>,
  ifInvalid: ProblemKind = "refused",
): Promise<Result> {
  try {
    return await call();
  } catch (error) {
    if (error instanceof ZodError) {
      throw new MirrorFailure("unreachable", "Its reply was not understood.");
    }
    const { response } = error as { response?: { status: number; data: unknown } };
    if (!response) throw new MirrorFailure("unreachable");
    const kind = kindOf(response.status, response.data);
    throw new MirrorFailure(kind === "refused" ? ifInvalid : kind, `(HTTP ${response.status})`);
  }
}
