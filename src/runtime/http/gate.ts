import type { Logger } from "pino";
import { RESOURCE_METADATA_PATH } from "../../../schema/discovery.js";
import { WRITERS } from "../../../schema/files.js";
import type { Grant, OAuthGrant } from "../../../schema/grants.js";
import { SCOPE } from "../../../schema/oauth.js";
import type { Topic } from "../../../schema/topics.js";
import { type Clients, STATIC_CLIENT } from "../auth/clients.js";
import { isFresh, recordFirstUse } from "../auth/rotation.js";
import { hashOf, isSameSecret } from "../auth/tokens.js";
import { refusalOf } from "../errors.js";
import { errorResponse } from "./app.js";

/** Whoever presented a valid secret. `name` is recorded as the writer of its memories. */
export interface Caller {
  id: string;
  name: string;
  isReadOnly: boolean;
  /** The only topics that it may see. */
  topics?: Topic[];
}

const OWN_WRITERS: string[] = Object.values(WRITERS);
const SIGN_IN =
  "Sign in with OAuth, or send a named token or the static one as Authorization: Bearer.";

/** Gives the caller of a request, or the 401 that turns it away, and records that it was used. */
export class Gate {
  constructor(
    readonly origin: string,
    private readonly staticToken: string,
    private readonly clients: Clients,
    private readonly log: Logger,
  ) {}

  async byBearerToken(headers: Headers): Promise<Caller | Response> {
    const token = /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1];
    if (!token) return this.challenge("unauthorized");
    // The static token comes first, so that it works whatever state the grants are in.
    if (isSameSecret(token, this.staticToken)) return this.admit(STATIC_CLIENT);
    try {
      const grant = await this.grantOf(token);
      if (grant) return this.admit(grant);
    } catch (error) {
      // The 401 leads the owner to the approval page, which explains the damage.
      this.log.error(refusalOf(error).message);
    }
    return this.challenge("invalid_token");
  }

  /** A calendar key opens only the calendar, and nothing else opens that. */
  byCalendarKey(key: string): Caller | Response {
    const grant = this.clients.find(key);
    if (grant?.kind === "calendar") return this.admit(grant);
    const advice = "This address is incomplete or was revoked. Make a new one on the Access page.";
    return errorResponse(401, "invalid_token", advice, { "www-authenticate": "Bearer" });
  }

  /** Of a named token or an access token. Only a token's first use writes. */
  private async grantOf(bearerToken: string): Promise<Grant | undefined> {
    // A full disk must not stop a client from reading.
    const carryOn = (error: unknown): void => this.log.warn(refusalOf(error).message);
    const known = this.clients.find(bearerToken);
    if (known?.kind === "token") {
      if (known.lapsesIfUnused) {
        await this.clients.edit(known, (grant) => delete grant.lapsesIfUnused).catch(carryOn);
      }
      return known;
    }
    if (known?.kind !== "oauth") return undefined;
    const given = hashOf(bearerToken);
    const token = known.access.find(({ hash }) => hash === given);
    if (!token || !isFresh(token)) return undefined;
    const { parent } = token;
    if (!parent) return known;
    // Cleared in the cached copy at once, so that parallel calls do not all write.
    token.parent = undefined;
    const startGrace = (grant: OAuthGrant): void =>
      recordFirstUse(grant, grant.access.find(({ hash }) => hash === given) ?? { parent });
    await this.clients.edit(known, startGrace).catch(carryOn);
    return known;
  }

  private challenge(error: "unauthorized" | "invalid_token"): Response {
    const fault = error === "invalid_token" ? `error="${error}", ` : "";
    const metadata = this.origin + RESOURCE_METADATA_PATH;
    const challenge = `Bearer ${fault}resource_metadata="${metadata}", scope="${SCOPE}"`;
    return errorResponse(401, error, SIGN_IN, { "www-authenticate": challenge });
  }

  private admit({ id, name, isReadOnly, topics }: Grant | typeof STATIC_CLIENT): Caller {
    this.clients.activity.used(id);
    // A client that calls itself "command line" must not pass for the owner.
    const isPosing = id !== STATIC_CLIENT.id && OWN_WRITERS.includes(name);
    const writer = isPosing ? `${name} (a client)` : name;
    return { id, name: writer, isReadOnly, topics: topics ?? undefined };
  }
}
