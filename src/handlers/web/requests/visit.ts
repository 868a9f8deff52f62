import type { z } from "zod";
import { describeIssues } from "../../../../schema/values.js";
import type { Clients } from "../../../runtime/auth/clients.js";
import type { OwnerKey } from "../../../runtime/auth/owner-key.js";
import type { Sessions } from "../../../runtime/auth/session.js";
import { Refusal } from "../../../runtime/errors.js";
import type { Services } from "../../../runtime/services.js";
import type { Markup } from "../parts/html.js";
import type { Catalogue } from "../memories/catalogue.js";
import type { Findings } from "../health/findings.js";

export interface Site {
  origin: string;
  services: Services;
  clients: Clients;
  ownerKey: OwnerKey;
}

/** What a form has just done, shown once on the page that it leads to. */
export interface Outcome {
  /** It quotes no memory, since one may be withdrawn before this is shown. */
  said: Markup | string;
  /** Memories to list under it, as they stand by then. */
  ids?: number[];
  isWarning?: boolean;
}

export interface Session {
  outcome?: Outcome;
}

/** The site, with what its pages keep between requests. */
export interface Desk extends Site {
  /** What the owner types for `apocrypha` on this installation. */
  command: string;
  sessions: Sessions<Session>;
  catalogue: Catalogue;
  findings: Findings;
}

/** One request of the signed-in owner. */
export interface Visit extends Desk {
  session: Session;
  method: string;
  /** The path's parameters, with the query or the form. An upload is a `File`. */
  fields: Record<string, unknown>;
}

export type Handler = (visit: Visit) => Promise<Response>;

/**
 * `again` stands in for `handler` when a request must not simply be carried out: it came while the
 * owner was signed out, or was refused before. It offers the same thing again and changes nothing.
 */
export type Route = [method: "GET" | "POST", path: string, handler: Handler, again?: Handler];

/** The address or the form is wrong, as opposed to the store. */
export class BadRequest extends Refusal {
  constructor(
    message: string,
    readonly status = 400,
  ) {
    super(message);
  }
}

export function parse<Value>(
  schema: z.ZodType<Value, z.ZodTypeDef, unknown>,
  fields: object,
): Value {
  const parsed = schema.safeParse(fields);
  if (!parsed.success) throw new BadRequest(describeIssues(parsed.error));
  return parsed.data;
}
