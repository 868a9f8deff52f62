// What a handler of the owner's page is given.
import type { InputOf, RouteName } from "../../../../schema/screens/routes.js";
import type { Clients } from "../../../runtime/auth/clients.js";
import type { OwnerKey } from "../../../runtime/auth/owner-key.js";
import type { Sessions } from "../../../runtime/auth/session.js";
import { Refusal } from "../../../runtime/errors.js";
import type { Services } from "../../../runtime/services.js";
import type { Verifier } from "../../../runtime/store/damage/verify.js";
import type { Catalogue } from "../memories/catalogue.js";
import { News } from "../now/last-look.js";
import type { Replies } from "./replies.js";
import type { Outcome, Reply, Screen } from "./reply.js";

export type { Outcome, Reply, Screen };

export interface Site {
  origin: string;
  services: Services;
  clients: Clients;
  ownerKey: OwnerKey;
}

export interface PageContext extends Site {
  /** What the owner types for `apocrypha` on this installation. */
  commandPrefix: string;
  sessions: Sessions;
  replies: Replies;
  catalogue: Catalogue;
  verifier: Verifier;
  news: News;
  request: Request;
  /** The path and query of the page that was asked for. */
  address: string;
  /** The path's parameters, with the query or the form, unchecked. An upload is a `File`. */
  fields: Record<string, unknown>;
}

type Handler<Name extends RouteName> = (
  context: PageContext,
  input: InputOf<Name>,
) => Reply | Promise<Reply>;

/** A handler for each of the routes. */
export type Handlers<Routes> = { [Name in keyof Routes & RouteName]: Handler<Name> };

/** The address or the form is wrong, as opposed to the store. */
export class BadRequest extends Refusal {
  constructor(
    message: string,
    readonly status = 400,
  ) {
    super(message);
  }
}
