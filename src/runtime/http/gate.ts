import type { Logger } from "pino";
import { RESOURCE_METADATA_PATH } from "../../../schema/discovery.js";
import { WRITERS } from "../../../schema/files.js";
import type { Grant, Limits } from "../../../schema/grants.js";
import { SCOPE } from "../../../schema/oauth.js";
import type { Topic } from "../../../schema/topics.js";
import { STATIC_CLIENT } from "../auth/clients.js";
import type { Grants } from "../auth/grants.js";
import { isSameSecret } from "../auth/tokens.js";
import { Refusal } from "../errors.js";
import { errorResponse } from "./app.js";

/** Whoever presented a valid secret. `name` is recorded as the writer of its memories. */
export interface Caller {
  id: string;
  name: string;
  isReadOnly: boolean;
  /** The only topics that it may see. */
  topics?: Topic[];
}

type Holder = Pick<Grant, "id" | "name" | keyof Limits>;

const OWN_WRITERS: string[] = Object.values(WRITERS);

/** Gives the caller of a request, or the 401 that turns it away, and records that it was used. */
export class Gate {
  constructor(
    readonly origin: string,
    private readonly staticToken: string,
    private readonly grants: Grants,
    private readonly log: Logger,
  ) {}

  async byBearerToken(headers: Headers): Promise<Caller | Response> {
    const token = /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1];
    const holder = token && (await this.holderOf(token));
    if (holder) return this.admit(holder);
    const challenge = `resource_metadata="${this.origin}${RESOURCE_METADATA_PATH}", scope="${SCOPE}"`;
    return errorResponse(
      401,
      token ? "invalid_token" : "unauthorized",
      "Sign in with OAuth, or send a named token or the static one as Authorization: Bearer.",
      { "www-authenticate": `Bearer ${token ? 'error="invalid_token", ' : ""}${challenge}` },
    );
  }

  /** A calendar key opens only the calendar, and nothing else opens that. */
  byCalendarKey(key: string): Caller | Response {
    const grant = this.grants.clients.find(key);
    if (grant?.kind === "calendar") return this.admit(grant);
    const advice = "This address is incomplete or was revoked. Make a new one on the Access page.";
    return errorResponse(401, "invalid_token", advice, { "www-authenticate": "Bearer" });
  }

  /** The static token comes first, so that it works whatever state the grants are in. */
  private async holderOf(token: string): Promise<Holder | undefined> {
    if (isSameSecret(token, this.staticToken)) return STATIC_CLIENT;
    return this.grants.authenticate(token).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      // The 401 leads the owner to the approval page, which explains the damage.
      this.log.error(error.message);
      return undefined;
    });
  }

  private admit({ id, name, isReadOnly, topics }: Holder): Caller {
    this.grants.clients.activity.used(id);
    // A client that calls itself "command line" must not pass for the owner.
    const isPosing = id !== STATIC_CLIENT.id && OWN_WRITERS.includes(name);
    const writer = isPosing ? `${name} (a client)` : name;
    return { id, name: writer, isReadOnly, topics: topics ?? undefined };
  }
}
