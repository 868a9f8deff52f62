// What a handler of the owner's page is given, and how it refuses.
import type { LastLook } from "../../../../schema/page.js";
import type { InputOf, RouteName } from "../../../../schema/screens/routes.js";
import type { Clients } from "../../../runtime/auth/clients.js";
import type { OwnerKey } from "../../../runtime/auth/owner-key.js";
import type { Sessions } from "../../../runtime/auth/session.js";
import type { SideFile } from "../../../runtime/disk/side-file.js";
import { Refusal, refusalOf } from "../../../runtime/errors.js";
import { commandPrefix } from "../../../runtime/invocation.js";
import type { Services } from "../../../runtime/services.js";
import type { Verifier } from "../../../runtime/store/damage/verify.js";
import { Fault } from "../../../runtime/store/faults.js";
import type { View } from "../../../runtime/store/view.js";
import type { Catalogue } from "../memories/listing.js";
import { copyBox, notice } from "../parts/boxes.js";
import { html, type Markup } from "../parts/html.js";
import type { Fields, Outcome, Replies, Reply, Screen } from "./replies.js";

export type { Outcome, Reply, Screen };

export interface Site {
  origin: string;
  services: Services;
  clients: Clients;
  ownerKey: OwnerKey;
}

export interface PageContext extends Site {
  sessions: Sessions;
  replies: Replies;
  catalogue: Catalogue;
  verifier: Verifier;
  lastLook: SideFile<LastLook>;
  request: Request;
  /** The path and query of the page that was asked for. */
  address: string;
  fields: Fields;
}

export type Handler<Name extends RouteName> = (
  context: PageContext,
  input: InputOf<Name>,
) => Reply | Promise<Reply>;

/** A handler for each of the routes. */
export type Handlers<Routes> = { [Name in keyof Routes & RouteName]: Handler<Name> };

/** A handler that only reads the store. */
export function withView<Name extends RouteName>(
  show: (view: View, input: InputOf<Name>, context: PageContext) => Reply,
): Handler<Name> {
  return (context, input) => context.services.store.read((view) => show(view, input, context));
}

/** The address or the form is wrong, as opposed to the store. */
export class BadRequest extends Refusal {
  constructor(
    message: string,
    readonly status = 400,
  ) {
    super(message);
  }
}

/** A command of ours, such as "repair", as it is typed on this installation. */
export function commandBox({ services }: PageContext, command?: string): Markup {
  return command ? copyBox(`${commandPrefix(services.config)} ${command}`) : html``;
}

/** A refusal, with the command that would help. Any other error is thrown on. */
export function refusalBox(context: PageContext, error: unknown): Markup {
  const refusal = refusalOf(error);
  const words = refusal instanceof Fault ? `${refusal.problem} ${refusal.remedy}` : refusal.message;
  return html`${notice(words)}${commandBox(context, refusal.command)}`;
}

/** One part of a page, or why it cannot be shown, so that the rest of the page still opens. */
export function orRefusal(context: PageContext, part: Promise<Markup>): Promise<Markup> {
  return part.catch((error: unknown) => refusalBox(context, error));
}
