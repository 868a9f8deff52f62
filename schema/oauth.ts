import { z } from "zod";
import type { Endpoint } from "./http.js";
import { normalise, replaceHidden } from "./text.js";
import { TOPICS } from "./topics.js";

export const SCOPE = "apocrypha";

/** Limits of signing in. docs/limits.md explains them. */
export const OAUTH_LIMITS = {
  bodyBytes: 64 * 1024,
  clientNameCharacters: 200,
  redirectUris: 20,
  /** Of one client's URIs together, since its id carries them and must fit in a URL. */
  redirectUriCharacters: 2_000,
  stateCharacters: 4_096,
  codeSeconds: 300,
  accessTokenSeconds: 3_600,
  refreshTokenIdleDays: 90,
  grants: 1_000,
  /** Access and refresh tokens are counted apart. Past this, the longest unused stop working. */
  tokensPerGrant: 500,
  /** Enough to recognise a replay through 90 days of hourly refreshes. */
  spentTokensPerGrant: 2_200,
  wrongKeys: 10,
  wrongKeySeconds: 900,
  throttledAddresses: 10_000,
  activitySeconds: 60,
  /** How long the token in a printed set-up waits for its first use. */
  unusedHookHours: 24,
  documentUrlCharacters: 500,
  documentBytes: 5_120,
  documentSeconds: 5,
  documentKeptSeconds: 300,
  documentKeptHours: 24,
} as const;

/** Every secret that we issue opens with one, so that `note` can recognise and refuse it. */
export const SECRET_PREFIXES = {
  code: "apoc_ac_",
  access: "apoc_at_",
  refresh: "apoc_rt_",
  client: "apoc_cs_",
  named: "apoc_nt_",
  calendar: "apoc_ck_",
} as const;

export const AUTH_METHODS = ["none", "client_secret_post", "client_secret_basic"] as const;
export const GRANT_TYPES = ["authorization_code", "refresh_token"] as const;
export const LOOPBACK_REDIRECT =
  /^(http:\/\/(?:127\.0\.0\.1|\[::1\]|localhost))(?::\d+)?(?=[/?]|$)/i;

export function isSafeRedirect(uri: string): boolean {
  if (!/^[!-~]+$/.test(uri) || /[#\\]/.test(uri) || !URL.canParse(uri)) return false;
  return LOOPBACK_REDIRECT.test(uri) || /^(https|cursor):\/\/[^/?@]+([/?]|$)/i.test(uri);
}

const UNSAFE =
  "must be an https, loopback http or cursor URL in ASCII, with no fragment or user name";

export const redirectUris = z
  .array(z.string().refine(isSafeRedirect, UNSAFE))
  .min(1, "must hold a URI")
  .max(OAUTH_LIMITS.redirectUris, `must hold at most ${OAUTH_LIMITS.redirectUris} URIs`)
  .refine(
    (uris) => uris.join("").length <= OAUTH_LIMITS.redirectUriCharacters,
    `must be at most ${OAUTH_LIMITS.redirectUriCharacters} characters together`,
  );

function upTo(characters: number): z.ZodString {
  return z.string().max(characters, `must be at most ${characters} characters`);
}

/** A name reaches pages and terminals, so controls and hidden text are taken out. */
const shownName = upTo(OAUTH_LIMITS.clientNameCharacters).transform((name) =>
  normalise(replaceHidden(name, () => " ").replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu, " ")),
);
export const clientName = shownName.transform((name) => name || "Unnamed client");
/** The owner's own name for a client. */
export const givenName = shownName.refine(Boolean, "is empty: say which program or machine it is");

const ALL_TOPICS = "all";
const topicName = z.enum(TOPICS, {
  message: `must be ${ALL_TOPICS}, or some of ${TOPICS.join(",")} with commas between them`,
});

/** A client's topics as typed ("work,money") or as ticked. Null is no limit. */
export const topicLimit = z
  .union([z.string(), z.array(z.string())])
  .transform((given) => [given].flat().join().toLowerCase())
  .transform((list) =>
    list === ALL_TOPICS ? null : [...new Set(list.split(",").map((name) => name.trim()))],
  )
  .pipe(z.array(topicName).nullable());

/** A form that opens with topics ticked also sends `sees`, so that unticking them is no grant of all. */
export const topicChoice = z.object({
  topics: topicLimit.default(ALL_TOPICS).describe("The only topics that the client may see"),
  sees: z
    .enum(["ticked", ALL_TOPICS])
    .optional()
    .describe("`ticked` needs a topic; `all` ignores them"),
});
export type TopicChoice = z.output<typeof topicChoice>;

/** What a registered client's id carries. Clients keep their ids, so this is a stored format. */
export const packedClient = z
  .tuple([
    z.literal(1).describe("format version"),
    z.string().max(16).describe("random, so that equal registrations differ"),
    z.string().max(64).optional().describe("hash of the secret, or null"),
    clientName,
    redirectUris,
  ])
  .transform(([, , secretHash, name, redirectUris]) => ({ secretHash, name, redirectUris }));
export type Client = z.output<typeof packedClient>;

const optional = z.string().optional();
const repeatable = z.union([z.string(), z.array(z.string())]).optional();
const clientCredentials = { client_id: optional, client_secret: optional };

const registration = z.object({
  redirect_uris: redirectUris,
  client_name: clientName.default(""),
  token_endpoint_auth_method: z
    .enum(AUTH_METHODS, { message: `must be one of ${AUTH_METHODS.join(", ")}` })
    .default("client_secret_basic"),
});

/** Only the client is required here: other faults are reported to its redirect URI. */
export const authorizationRequest = z.object({
  client_id: z.string(),
  redirect_uri: optional,
  response_type: optional,
  code_challenge: optional,
  code_challenge_method: optional,
  state: upTo(OAUTH_LIMITS.stateCharacters).optional(),
  scope: repeatable.describe("`read` suggests read-only access to the owner. Others are ignored"),
  resource: repeatable,
});

const approval = topicChoice.extend({
  request: z.string().describe("The authorization request, as the page carries it"),
  access_key: z.string().default(""),
  read_only: optional.describe("With any value, the client may only read"),
  decision: z.enum(["approve", "deny"], { message: "must be approve or deny" }).default("approve"),
});

const tokenRequest = z.object({
  grant_type: z.string(),
  code: optional,
  code_verifier: optional,
  redirect_uri: optional,
  refresh_token: optional,
  resource: repeatable,
  ...clientCredentials,
});

const revocation = z.object({ token: z.string(), ...clientCredentials });

const registered = z.strictObject({
  client_id: z.string(),
  client_id_issued_at: z.number().int(),
  client_secret: optional,
  client_secret_expires_at: z.literal(0).optional(),
  client_name: z.string(),
  redirect_uris: z.array(z.string()),
  token_endpoint_auth_method: z.enum(AUTH_METHODS),
  grant_types: z.array(z.enum(GRANT_TYPES)),
  response_types: z.array(z.literal("code")),
  scope: z.literal(SCOPE),
});

const tokens = z.strictObject({
  access_token: z.string(),
  token_type: z.literal("Bearer"),
  expires_in: z.number().int(),
  refresh_token: z.string(),
  scope: z.literal(SCOPE),
});

export type Asked = z.output<typeof authorizationRequest>;
export type Registration = z.output<typeof registration>;
export type Approval = z.output<typeof approval>;
export type Revocation = z.output<typeof revocation>;
export type TokenRequest = z.output<typeof tokenRequest>;
export type Registered = z.output<typeof registered>;
export type Tokens = z.output<typeof tokens>;

const errorReply = z.strictObject({ error: z.string(), error_description: z.string() });
const refused = {
  400: { description: "The request is refused", schema: errorReply },
  413: { description: "The body is too large", schema: errorReply },
};
const clientRefused = {
  ...refused,
  401: { description: "Unknown client, or a wrong secret", schema: errorReply },
  503: { description: "The grants cannot be read or written", schema: errorReply },
};
const pageRefused = {
  400: "A page: the client or its redirect URI cannot be trusted",
  503: "A page: the grants or the client's metadata document cannot be reached",
};

export const oauthEndpoints = {
  register: {
    method: "POST",
    path: "/register",
    summary: "Dynamic client registration (RFC 7591)",
    json: registration,
    responses: { 201: { description: "The client", schema: registered }, ...refused },
  },
  authorize: {
    method: "GET",
    path: "/authorize",
    summary: "The approval page",
    isPage: true,
    query: authorizationRequest,
    responses: {
      200: "The page",
      303: "Back to the client, with an error",
      ...pageRefused,
    },
  },
  approve: {
    method: "POST",
    path: "/authorize",
    summary: "The owner's answer",
    isPage: true,
    form: approval,
    responses: {
      303: "Back to the client, with a code or an error",
      403: "The page again after a wrong key, or a post from another site",
      413: refused[413],
      429: "The page again: too many wrong keys from this address",
      ...pageRefused,
      400: "A page: no topic is ticked, or the request cannot be trusted",
    },
  },
  token: {
    method: "POST",
    path: "/token",
    summary: "Exchanges a code or a refresh token",
    form: tokenRequest,
    responses: { 200: { description: "New tokens", schema: tokens }, ...clientRefused },
  },
  revoke: {
    method: "POST",
    path: "/revoke",
    summary: "Token revocation (RFC 7009)",
    form: revocation,
    responses: { 200: "The token no longer works", ...clientRefused },
  },
} satisfies Record<string, Endpoint>;
