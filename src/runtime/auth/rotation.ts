// The life of one grant's tokens. No I/O: these change a grant in place.
import type { Grant } from "../../../schema/grants.js";
import { OAUTH_LIMITS, SCOPE, type Tokens } from "../../../schema/oauth.js";
import { hashOf, newSecret } from "./tokens.js";

type RefreshToken = Grant["refresh"][number];

const IDLE_MILLISECONDS = OAUTH_LIMITS.refreshTokenIdleDays * 86_400_000;

export function isIdle({ usedAt }: RefreshToken): boolean {
  return Date.now() >= usedAt + IDLE_MILLISECONDS;
}

/** A grant lives on its code until that is exchanged, and then on its refresh tokens. */
export function isLive({ code, approvedAt, refresh }: Grant): boolean {
  if (code.isSpent) return !refresh.every(isIdle);
  return Date.now() < approvedAt + OAUTH_LIMITS.codeSeconds * 1000;
}

export function end(grant: Grant): void {
  grant.code.isSpent = true;
  grant.refresh = [];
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
    ...grant.access.filter(({ expiresAt }) => now < expiresAt),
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
