// /token and /revoke: exchanging a grant's secrets for new ones, and ending them.
import type { OAuthGrant } from "../../../schema/grants.js";
import {
  GRANT_TYPES,
  type Revocation,
  SECRET_PREFIXES,
  type TokenRequest,
  type Tokens,
} from "../../../schema/oauth.js";
import { issueTokens, recordFirstUse, retireRefreshTokens } from "../../runtime/auth/rotation.js";
import { challengeOf, hashOf } from "../../runtime/auth/tokens.js";
import { jsonResponse } from "../../runtime/http/app.js";
import type { Site } from "../web/requests/context.js";
import { authenticateClient } from "./registration.js";
import { invalidGrant, invalidRequest, OAuthError, resourceProblem } from "./refusals.js";

type Secret = "code" | "refresh token";

function unknown(secret: Secret): OAuthError {
  return invalidGrant(`The ${secret} is unknown, expired or revoked. Sign in again.`);
}

function required(input: TokenRequest, name: "code" | "code_verifier" | "refresh_token"): string {
  const value = input[name];
  if (value === undefined) throw invalidRequest(`${name} is required.`);
  return value;
}

function findOwn({ clients }: Site, clientId: string, secret: string): OAuthGrant | undefined {
  const grant = clients.find(secret);
  return grant?.kind === "oauth" && grant.clientId === clientId ? grant : undefined;
}

/** `spend` revokes when a spent secret comes back, since two parties must then hold it. */
async function exchange(
  { clients, services: { log } }: Site,
  known: OAuthGrant | undefined,
  secret: Secret,
  spend: (grant: OAuthGrant) => Tokens | "revoke",
): Promise<Response> {
  const outcome = known && (await clients.edit(known, spend));
  if (!outcome) throw unknown(secret);
  if (outcome !== "revoke") return jsonResponse(200, outcome);
  log.warn({ client: known.id }, `A spent ${secret} came back, so its grant is revoked`);
  throw invalidGrant(`The ${secret} was already used, so its grant is revoked. Sign in again.`);
}

function redeem(site: Site, clientId: string, input: TokenRequest): Promise<Response> {
  const code = required(input, "code");
  const verifier = required(input, "code_verifier");
  if (!/^[\w.~-]{43,128}$/.test(verifier)) {
    throw invalidGrant("code_verifier must be 43 to 128 URL-safe characters.");
  }
  const known = findOwn(site, clientId, code);
  if (known?.hash !== hashOf(code)) throw unknown("code");
  if (challengeOf(verifier) !== known.challenge) {
    throw invalidGrant("code_verifier does not match the code_challenge.");
  }
  const uri = input.redirect_uri ?? known.redirectUri;
  // Some clients add the slash of an empty path in one request and not in the other.
  if (URL.parse(uri)?.href !== new URL(known.redirectUri).href) {
    throw invalidGrant("redirect_uri is not the one that the code was sent to.");
  }
  return exchange(site, known, "code", (grant) => {
    if (grant.isRedeemed) return "revoke";
    grant.isRedeemed = true;
    return issueTokens(grant);
  });
}

function refresh(site: Site, clientId: string, refreshToken: string): Promise<Response> {
  const given = hashOf(refreshToken);
  return exchange(site, findOwn(site, clientId, refreshToken), "refresh token", (grant) => {
    retireRefreshTokens(grant, site.services.config.OAUTH_REFRESH_GRACE_SECONDS);
    if (grant.spent.includes(given)) return "revoke";
    const token = grant.refresh.find(({ hash }) => hash === given);
    if (!token) throw unknown("refresh token");
    recordFirstUse(grant, token);
    token.usedAt = Date.now();
    return issueTokens(grant, given);
  });
}

/** Everything is checked before a code or token is touched, so a refusal spends nothing. */
export function token(input: TokenRequest, site: Site, request: Request): Promise<Response> {
  if (!GRANT_TYPES.some((type) => type === input.grant_type)) {
    throw new OAuthError("unsupported_grant_type", `Use ${GRANT_TYPES.join(" or ")}.`);
  }
  const clientId = authenticateClient(input, request);
  const problem = resourceProblem(site.origin, input.resource);
  if (problem) throw problem;
  if (input.grant_type === "authorization_code") return redeem(site, clientId, input);
  return refresh(site, clientId, required(input, "refresh_token"));
}

/** An unknown token, or another client's, gets the same answer and changes nothing. */
export async function revoke(input: Revocation, site: Site, request: Request): Promise<Response> {
  const { token } = input;
  // A named token belongs to no client, so whoever holds it may end it.
  const known = token.startsWith(SECRET_PREFIXES.named)
    ? site.clients.find(token)
    : findOwn(site, authenticateClient(input, request), token);
  if (known?.kind === "oauth" && token.startsWith(SECRET_PREFIXES.access)) {
    // An access token ends alone; any other ends its grant.
    await site.clients.edit(known, (grant) => {
      grant.access = grant.access.filter(({ hash }) => hash !== hashOf(token));
    });
  } else if (known) {
    await site.clients.edit(known, () => "revoke");
  }
  return jsonResponse(200, {});
}
