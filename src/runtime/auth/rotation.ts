// When a grant and its tokens are valid, and how tokens are renewed. Nothing here touches the disk.
import type { Grant, OAuthGrant } from "../../../schema/grants.js";
import { OAUTH_LIMITS, SCOPE, type Tokens } from "../../../schema/oauth.js";
import { isSameAddress } from "./client-id.js";
import { hashOf, newSecret } from "./tokens.js";

type AccessToken = OAuthGrant["access"][number];
type RefreshToken = OAuthGrant["refresh"][number];

const IDLE_SECONDS = OAUTH_LIMITS.refreshTokenIdleDays * 86_400;
const UNUSED_SECONDS = OAUTH_LIMITS.unusedHookHours * 3_600;
/** The share of a token's life by which the clock may be set back: a minute in an hour. */
const CLOCK_SLACK = 1 / 60;

/** A start in the future was read off a wrong clock, and must not stretch the span. */
function isWithin(seconds: number, startedAt: number): boolean {
  const age = (Date.now() - startedAt) / 1000;
  return age >= -seconds * CLOCK_SLACK && age < seconds;
}

export function isFresh({ expiresAt }: AccessToken): boolean {
  const { accessTokenSeconds } = OAUTH_LIMITS;
  return isWithin(accessTokenSeconds, expiresAt - accessTokenSeconds * 1000);
}

function isIdle({ usedAt }: RefreshToken): boolean {
  return !isWithin(IDLE_SECONDS, usedAt);
}

/** An approval lives until its code expires or, once redeemed, until its refresh tokens do. */
export function isLive(grant: Grant): boolean {
  if (grant.kind !== "oauth") {
    return !grant.lapsesIfUnused || isWithin(UNUSED_SECONDS, grant.approvedAt);
  }
  const { isRedeemed, approvedAt, refresh } = grant;
  return isRedeemed ? !refresh.every(isIdle) : isWithin(OAUTH_LIMITS.codeSeconds, approvedAt);
}

/** An approval holds only at the address where it was given. A named token follows the server. */
export function opens(grant: Grant, resource: string): boolean {
  return grant.kind !== "oauth" || isSameAddress(grant.resource, resource);
}

/** Using a token proves that its reply arrived, so only then does the parent's grace begin. */
export function recordFirstUse(grant: OAuthGrant, token: { parent?: string }): void {
  const parent = grant.refresh.find(({ hash }) => hash === token.parent);
  if (parent) parent.graceStartedAt ??= Date.now();
  token.parent = undefined;
}

export function retireRefreshTokens(grant: OAuthGrant, graceSeconds: number): void {
  const isPastGrace = ({ graceStartedAt = Infinity }: RefreshToken): boolean =>
    Date.now() >= graceStartedAt + graceSeconds * 1000;
  const spent = grant.refresh.filter(isPastGrace).map(({ hash }) => hash);
  grant.spent = [...grant.spent, ...spent].slice(-OAUTH_LIMITS.spentTokensPerGrant);
  grant.refresh = grant.refresh.filter((token) => !isPastGrace(token) && !isIdle(token));
}

export function issueTokens(grant: OAuthGrant, parent?: string): Tokens {
  const now = Date.now();
  const { accessTokenSeconds, tokensPerGrant } = OAUTH_LIMITS;
  const access = newSecret("access");
  const refresh = newSecret("refresh");
  grant.access = [
    ...grant.access.filter(isFresh),
    { hash: hashOf(access), parent, expiresAt: now + accessTokenSeconds * 1000 },
  ].slice(-tokensPerGrant);
  grant.refresh = [
    ...grant.refresh.sort((one, other) => one.usedAt - other.usedAt),
    { hash: hashOf(refresh), parent, usedAt: now },
  ].slice(-tokensPerGrant);
  return {
    access_token: access,
    token_type: "Bearer",
    expires_in: accessTokenSeconds,
    refresh_token: refresh,
    scope: SCOPE,
  };
}
