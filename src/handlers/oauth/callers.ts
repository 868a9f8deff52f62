import type { Logger } from "pino";
import { WRITERS } from "../../../schema/files.js";
import type { Grant, Limits } from "../../../schema/grants.js";
import type { Activity } from "../../runtime/auth/activity.js";
import { STATIC_CLIENT } from "../../runtime/auth/clients.js";
import type { Grants } from "../../runtime/auth/grants.js";
import { isSameSecret } from "../../runtime/auth/same-secret.js";
import { Refusal } from "../../runtime/errors.js";
import type { Caller } from "../../runtime/http/bearer.js";

const OWN_WRITERS: string[] = Object.values(WRITERS);

/** Finds who holds a secret, and records that the client was used. */
export class Callers {
  constructor(
    private readonly staticToken: string,
    private readonly grants: Grants,
    private readonly activity: Activity,
    private readonly log: Logger,
  ) {}

  /** The static token comes first, so that it works whatever state the grants are in. */
  async byBearerToken(token: string): Promise<Caller | undefined> {
    if (isSameSecret(token, this.staticToken)) return this.admit(STATIC_CLIENT);
    try {
      const grant = await this.grants.authenticate(token);
      if (!grant) return undefined;
      // A client that calls itself "command line" must not pass for the owner.
      const name = OWN_WRITERS.includes(grant.name) ? `${grant.name} (a client)` : grant.name;
      return this.admit({ ...grant, name });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // The 401 leads the owner to the approval page, which explains the damage.
      this.log.error(error.message);
      return undefined;
    }
  }

  byCalendarKey(key: string): Caller | undefined {
    const grant = this.grants.authenticateCalendar(key);
    return grant && this.admit(grant);
  }

  private admit({
    id,
    name,
    isReadOnly,
    topics,
  }: Pick<Grant, "id" | "name" | keyof Limits>): Caller {
    this.activity.used(id);
    return { id, name, isReadOnly, topics: topics ?? undefined };
  }
}
