// The life of one grant's tokens. No I/O: these change a grant in place.
import type { Grant } from "../../../schema/grants.js";
import { OAUTH_LIMITS, SCOPE, type Tokens } from "../../../schema/oauth.js";
import { isNamedToken } from "./named-token.js";
import { hashOf, newSecret } from "./tokens.js";

type AccessToken = Grant["access"][number];
type RefreshToken = Grant["refresh"][number];

const IDLE_SECONDS = OAUTH_LIMITS.refreshTokenIdleDays * 86_400;
/** Clocks are set back a little now and then: a minute for a token of an hour. */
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

/** A grant lives on its code until that is exchanged, and then on its refresh tokens. */
export function isLive(grant: Grant): boolean {
  if (isNamedToken(grant)) return !hasEnded(grant);
  const { code, approvedAt, refresh } = grant;
  return code.isSpent ? !refresh.every(isIdle) : isWithin(OAUTH_LIMITS.codeSeconds, approvedAt);
}

export function end(grant: Grant): void {
  grant.code.isSpent = true;
  grant.refresh = [];
}

/** Unlike expiry, this does not depend on the clock. */
export function hasEnded({ code, refresh }: Grant): boolean {
  return code.isSpent && refresh.length === 0;
}

/** Using a token proves that its reply arrived, so only then does the parent's grace begin. */
export function recordFirstUse(grant: Grant, token: { parent?: string }): void {
  const parent = grant.refresh.find(({ hash }) => hash === token.parent);
  if (parent) parent.graceStartedAt ??= Date.now();
  token.parent = undefined;
}

export function retireRefreshTokens(grant: Grant, graceSeconds: number): void {
  const isPastGrace = ({ graceStartedAt = Infinity }: RefreshToken): boolean =>
    Date.now() >= graceStartedAt + graceSeconds * 1000;
  const spent = grant.refresh.filter(isPastGrace).map(({ hash }) => hash);
  grant.spent = [...grant.spent, ...spent].slice(-OAUTH_LIMITS.spentTokensPerGrant);
  grant.refresh = grant.refresh.filter((token) => !isPastGrace(token) && !isIdle(token));
}

export function issueTokens(grant: Grant, parent?: string): Tokens {
  const now = Date.now();
  const { accessTokenSeconds, tokensPerGrant } = OAUTH_LIMITS;
  const [access, refresh] = [newSecret("access"), newSecret("refresh")];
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
