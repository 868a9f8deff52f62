// What a handler of the owner's page is given, and what it may answer.
import type { InputOf, RouteName } from "../../../../schema/screens/routes.js";
import type { Clients } from "../../../runtime/auth/clients.js";
import type { OwnerKey } from "../../../runtime/auth/owner-key.js";
import type { Sessions } from "../../../runtime/auth/session.js";
import { Refusal } from "../../../runtime/errors.js";
import type { Services } from "../../../runtime/services.js";
import type { Verifier } from "../../../runtime/store/damage/verify.js";
import type { Catalogue } from "../memories/catalogue.js";
import type { Markup } from "../parts/html.js";
import type { Replies } from "./replies.js";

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
  request: Request;
  /** The path's parameters, with the query or the form, unchecked. An upload is a `File`. */
  fields: Record<string, unknown>;
}

/** A page. The tabs, the warnings and the last form's outcome are put around it. */
export interface Screen {
  tab?: "now" | "review" | "memories" | "access" | "health";
  title: string;
  lead?: Markup | string | false;
  body: Markup;
  status?: number;
  /** It holds a new token or a withdrawn text, so it is kept for a reload only briefly. */
  isSecret?: boolean;
}

/** What a form did, shown at the top of the page at `location`. `done` and `notDone` make one. */
export interface Outcome {
  location: string;
  /** It quotes no memory, since one may be withdrawn before this is shown. */
  said: Markup | string;
  /** Memories to list under it, as they stand when it is shown. */
  ids?: number[];
  /** A form that takes it back. */
  undo?: Markup | false;
  isWarning?: boolean;
}

export type Reply = Screen | Outcome | Response;

export type Handler<Name extends RouteName> = (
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
