import type { Logger } from "pino";
import type { Grant, Limits, OAuthGrant } from "../../../schema/grants.js";
import { SECRET_PREFIXES, type Tokens } from "../../../schema/oauth.js";
import { Refusal } from "../errors.js";
import type { Clients } from "./clients.js";
import { OAuthError } from "./oauth-error.js";
import { isFresh, issueTokens, recordFirstUse, retireRefreshTokens } from "./rotation.js";
import { challengeOf, hashOf, newSecret } from "./tokens.js";

const UNKNOWN = {
  code: "The code is unknown or has expired. Sign in again.",
  "refresh token": "The refresh token is unknown, expired or revoked. Sign in again.",
};

type Approval = Limits &
  Pick<OAuthGrant, "clientId" | "name" | "document" | "redirectUri" | "challenge">;

function invalidGrant(reason: string): OAuthError {
  return new OAuthError("invalid_grant", reason);
}

/** Issues and checks the codes and tokens of one resource. */
export class Grants {
  constructor(
    readonly clients: Clients,
    private readonly graceSeconds: number,
    private readonly log: Logger,
  ) {}

  /** Gives the code. Call it only once the owner's key has been checked. */
  async approve(approval: Approval): Promise<string> {
    const code = newSecret("code");
    const { resource } = this.clients;
    const unredeemed = { isRedeemed: false, access: [], refresh: [], spent: [] };
    const id = await this.clients.store(code, {
      kind: "oauth",
      ...approval,
      resource,
      ...unredeemed,
    });
    const { isReadOnly, topics } = approval;
    this.log.info({ client: id, isReadOnly, topics }, "A client was approved");
    return code;
  }

  async redeem(clientId: string, code: string, verifier: string, uri?: string): Promise<Tokens> {
    const known = this.findOwn(clientId, code);
    if (known?.hash !== hashOf(code)) throw invalidGrant(UNKNOWN.code);
    if (challengeOf(verifier) !== known.challenge) {
      throw invalidGrant("code_verifier does not match the code_challenge.");
    }
    // Some clients add the slash of an empty path in one request and not in the other.
    const { href } = new URL(known.redirectUri);
    if (uri !== undefined && !(URL.canParse(uri) && new URL(uri).href === href)) {
      throw invalidGrant("redirect_uri is not the one that the code was sent to.");
    }
    return this.exchange(known, "code", (grant) => {
      if (grant.isRedeemed) return "revoke";
      grant.isRedeemed = true;
      return issueTokens(grant);
    });
  }

  async refresh(clientId: string, refreshToken: string): Promise<Tokens> {
    const given = hashOf(refreshToken);
    return this.exchange(this.findOwn(clientId, refreshToken), "refresh token", (grant) => {
      retireRefreshTokens(grant, this.graceSeconds);
      if (grant.spent.includes(given)) return "revoke";
      const token = grant.refresh.find(({ hash }) => hash === given);
      if (!token) throw invalidGrant(UNKNOWN["refresh token"]);
      recordFirstUse(grant, token);
      token.usedAt = Date.now();
      return issueTokens(grant, given);
    });
  }

  /** An access token ends alone; a refresh token ends its grant. */
  async revoke(clientId: string, token: string): Promise<void> {
    const known = this.findOwn(clientId, token);
    if (!known) return;
    await this.clients.edit(known, (grant) => {
      grant.access = grant.access.filter(({ hash }) => hash !== hashOf(token));
      return token.startsWith(SECRET_PREFIXES.access) ? undefined : "revoke";
    });
  }

  /** The grant of an access token or a named one. Only a token's first use writes. */
  async authenticate(bearerToken: string): Promise<Grant | undefined> {
    const known = this.clients.find(bearerToken);
    if (known?.kind === "token" && known.lapsesIfUnused) {
      await this.editIfPossible(known, (grant) => delete grant.lapsesIfUnused);
    }
    if (known?.kind !== "oauth") return known?.kind === "token" ? known : undefined;
    const given = hashOf(bearerToken);
    const token = known.access.find(({ hash }) => hash === given);
    if (!token || !isFresh(token)) return undefined;
    const { parent } = token;
    if (parent) {
      // Cleared in the cached copy at once, so that parallel calls do not all write.
      token.parent = undefined;
      await this.editIfPossible(known, (grant) => {
        recordFirstUse(grant, grant.access.find(({ hash }) => hash === given) ?? { parent });
      });
    }
    return known;
  }

  private findOwn(clientId: string, secret: string): OAuthGrant | undefined {
    const grant = this.clients.find(secret);
    return grant?.kind === "oauth" && grant.clientId === clientId ? grant : undefined;
  }

  /** A full disk must not stop a client from reading. */
  private async editIfPossible<Known extends Grant>(
    known: Known,
    change: (grant: Known) => void,
  ): Promise<void> {
    await this.clients.edit(known, change).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      this.log.warn(error.message);
    });
  }

  /** `spend` revokes when a spent secret comes back, since two parties must then hold it. */
  private async exchange(
    known: OAuthGrant | undefined,
    secret: keyof typeof UNKNOWN,
    spend: (grant: OAuthGrant) => Tokens | "revoke",
  ): Promise<Tokens> {
    const outcome = known && (await this.clients.edit(known, spend));
    if (!outcome) throw invalidGrant(UNKNOWN[secret]);
    if (outcome !== "revoke") return outcome;
    this.log.warn({ client: known.id }, `A spent ${secret} came back, so its grant is revoked`);
    throw invalidGrant(`The ${secret} was already used, so its grant is revoked. Sign in again.`);
  }
}
