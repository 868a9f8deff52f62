import type { Logger } from "pino";
import type { Grant } from "../../../schema/grants.js";
import { SCOPE, SECRET_PREFIXES, type Tokens } from "../../../schema/oauth.js";
import { Refusal } from "../errors.js";
import type { Client } from "./client-id.js";
import { type GrantFile, opens } from "./grant-file.js";
import { isNamedToken } from "./named-token.js";
import { OAuthError } from "./oauth-error.js";
import {
  end,
  isFresh,
  isLive,
  issueTokens,
  recordFirstUse,
  retireRefreshTokens,
} from "./rotation.js";
import { challengeOf, hashOf, newSecret } from "./tokens.js";

const UNKNOWN_CODE = "The code is unknown or has expired. Sign in again.";
const UNKNOWN_TOKEN = "The refresh token is unknown, expired or revoked. Sign in again.";

interface Approval {
  client: Client;
  redirectUri: string;
  challenge: string;
  isReadOnly: boolean;
}

function invalidGrant(reason: string): OAuthError {
  return new OAuthError("invalid_grant", reason);
}

/** Issues and checks the codes and tokens of one resource. */
export class Grants {
  constructor(
    private readonly file: GrantFile,
    private readonly resource: string,
    private readonly graceSeconds: number,
    private readonly log: Logger,
  ) {}

  /** Gives the code. Only the owner's key leads here. */
  async approve({ client, redirectUri, challenge, isReadOnly }: Approval): Promise<string> {
    const code = newSecret("code");
    const { id, clientId, name } = client;
    await this.file.add({
      client: { id, clientId, name },
      resource: this.resource,
      isReadOnly,
      scope: SCOPE,
      approvedAt: Date.now(),
      code: { hash: hashOf(code), challenge, redirectUri, isSpent: false },
      access: [],
      refresh: [],
      spent: [],
    });
    return code;
  }

  async redeem(client: Client, code: string, verifier: string, uri?: string): Promise<Tokens> {
    const known = this.find(code, client);
    if (known?.code.hash !== hashOf(code)) throw invalidGrant(UNKNOWN_CODE);
    if (challengeOf(verifier) !== known.code.challenge) {
      throw invalidGrant("code_verifier does not match the code_challenge.");
    }
    // Some clients add the slash of an empty path on one leg only.
    const { href } = new URL(known.code.redirectUri);
    if (uri !== undefined && !(URL.canParse(uri) && new URL(uri).href === href)) {
      throw invalidGrant("redirect_uri is not the one that the code was sent to.");
    }
    return this.exchange(known, "code", UNKNOWN_CODE, (grant) => {
      if (grant.code.isSpent) return "replayed";
      grant.code.isSpent = true;
      return issueTokens(grant);
    });
  }

  async refresh(client: Client, refreshToken: string): Promise<Tokens> {
    const known = this.find(refreshToken, client);
    if (!known) throw invalidGrant(UNKNOWN_TOKEN);
    const given = hashOf(refreshToken);
    return this.exchange(known, "refresh token", UNKNOWN_TOKEN, (grant) => {
      retireRefreshTokens(grant, this.graceSeconds);
      if (grant.spent.includes(given)) return "replayed";
      const token = grant.refresh.find(({ hash }) => hash === given);
      if (!token) throw invalidGrant(UNKNOWN_TOKEN);
      recordFirstUse(grant, token);
      token.usedAt = Date.now();
      return issueTokens(grant, given);
    });
  }

  /** An access token ends alone; a refresh token ends its grant. */
  async revoke(client: Client, token: string): Promise<void> {
    const known = this.find(token, client);
    if (!known) return;
    await this.edit(known, (grant) => {
      if (!token.startsWith(SECRET_PREFIXES.access)) end(grant);
      grant.access = grant.access.filter(({ hash }) => hash !== hashOf(token));
    });
  }

  /** The grant of an access token or a named one. Only a token's first use writes. */
  async authenticate(accessToken: string): Promise<Grant | undefined> {
    const given = hashOf(accessToken);
    const known = this.find(accessToken);
    const token = known?.access.find(({ hash }) => hash === given);
    if (!known || !token || !(isFresh(token) || isNamedToken(known))) return undefined;
    const { parent } = token;
    if (parent) {
      // Cleared in the cached copy at once, so that parallel calls do not all write.
      token.parent = undefined;
      await this.edit(known, (grant) => {
        recordFirstUse(grant, grant.access.find(({ hash }) => hash === given) ?? { parent });
      }).catch((error: unknown) => {
        // A full disk must not stop reading.
        if (!(error instanceof Refusal)) throw error;
        this.log.warn(error.message);
      });
    }
    return known;
  }

  /** Takes no lock, so a stranger's guess costs a hash and a stat. */
  private find(secret: string, client?: Client): Grant | undefined {
    const grant = this.file.current().byHash.get(hashOf(secret));
    if (!grant || !isLive(grant) || !opens(grant, this.resource)) return undefined;
    return !client || client.clientId === grant.client.clientId ? grant : undefined;
  }

  /** Gives undefined if the grant has ended meanwhile. */
  private edit<Result>(known: Grant, edit: (grant: Grant) => Result): Promise<Result | undefined> {
    return this.file.change((grants) => {
      const grant = grants.find(({ code }) => code.hash === known.code.hash);
      return grant && edit(grant);
    });
  }

  /** A replay means that two parties hold the secret, so the grant ends for both. */
  private async exchange(
    known: Grant,
    kind: string,
    ifEnded: string,
    spend: (grant: Grant) => Tokens | "replayed",
  ): Promise<Tokens> {
    const outcome = await this.edit(known, (grant) => {
      const result = spend(grant);
      if (result === "replayed") end(grant);
      return result;
    });
    if (!outcome) throw invalidGrant(ifEnded);
    if (outcome !== "replayed") return outcome;
    this.log.warn(
      { client: known.client.id },
      `A spent ${kind} came back, so its grant is revoked`,
    );
    throw invalidGrant(`The ${kind} was already used, so its grant is revoked. Sign in again.`);
  }
}
