// A form is answered with a redirect, so that Back and reload never send it again. What the form
// has to show waits here, in memory, under the id in that redirect's address.
import { randomUUID } from "node:crypto";
import { PAGE_LIMITS } from "../../../../schema/page.js";
import type { RouteName } from "../../../../schema/screens/routes.js";
import { hashOf } from "../../../runtime/auth/tokens.js";
import { Recent } from "../../../runtime/maps.js";
import type { Store } from "../../../runtime/store/store.js";
import type { Markup, Part } from "../parts/html.js";
import { type Page, seeOther } from "../parts/layout.js";
import { pathTo } from "../parts/paths.js";

/** A page. The tabs, the warnings and the last form's outcome are put around it. */
export interface Screen extends Pick<Page, "title" | "lead" | "body" | "status"> {
  /** Left out, it is the tab under which its address lies. */
  tab?: RouteName;
  /** It holds a new token or a withdrawn text, so it is kept for a reload only briefly. */
  isSecret?: boolean;
}

/** Leads to the page at `location`, which shows at its top what a form did. */
export interface Outcome {
  location: string;
  /** It quotes no memory, since one may be withdrawn before this is shown. */
  said?: Part;
  /** Memories to list under it, as they stand when it is shown. */
  ids?: number[];
  /** A form that takes it back. */
  undo?: Markup | false;
  isWarning?: boolean;
}

export type Reply = Screen | Outcome | Response;

/** The path's parameters, with the query or the form, unchecked. An upload is a `File`. */
export type Fields = Record<string, unknown>;

/** Keeps the newest few values for a while, each under a random id. */
class Shelf<Value> {
  private readonly values = new Recent<{ value: Value; until: number }>(PAGE_LIMITS.keptReplies);

  put(value: Value, seconds: number = PAGE_LIMITS.replySeconds): string {
    const id = randomUUID();
    this.values.set(id, { value, until: performance.now() + seconds * 1000 });
    return id;
  }

  get(id: unknown): Value | undefined {
    const kept = this.values.get(String(id));
    return kept && performance.now() < kept.until ? kept.value : undefined;
  }

  take(id: unknown): Value | undefined {
    const value = this.get(id);
    this.values.delete(String(id));
    return value;
  }
}

function keyOf(path: string, fields: Fields): string {
  const named = (_: string, value: unknown): unknown =>
    value instanceof File ? [value.name, value.size] : value;
  return hashOf(JSON.stringify([path, fields], named));
}

function hasActed(reply: Reply): boolean {
  return "location" in reply ? !reply.isWarning : (reply.status ?? 200) < 400;
}

export class Replies {
  /** Forms that were sent while signed out, each ready to be carried out. */
  readonly waiting = new Shelf<() => Promise<Reply>>();
  private readonly kept = new Shelf<{ reply: Screen | Outcome; withdrawals?: number }>();
  /** The last form, with where it led if it acted. */
  private last?: { key: string; ledTo: Promise<string | undefined>; until: number };

  constructor(private readonly store: Store) {}

  /** Where the form led a moment ago, if this is the second tap on its button. */
  async secondTap(path: string, fields: Fields): Promise<Response | undefined> {
    const { last } = this;
    const isSame = last?.key === keyOf(path, fields) && performance.now() < last.until;
    const location = isSame ? await last.ledTo : undefined;
    return location ? seeOther(location) : undefined;
  }

  /** Carries a form out, unless this is its second tap. */
  async once(path: string, fields: Fields, act: () => Promise<Reply>): Promise<Response> {
    const key = keyOf(path, fields);
    const repeated = this.last?.key === key && (await this.secondTap(path, fields));
    if (repeated) return repeated;
    const answered = act().then(async (reply) => ({ reply, response: await this.redirect(reply) }));
    const ledTo = answered.then(
      ({ reply, response }) => (hasActed(reply) && response.headers.get("location")) || undefined,
      () => undefined,
    );
    const last = { key, ledTo, until: Infinity };
    this.last = last;
    await ledTo;
    last.until = performance.now() + PAGE_LIMITS.doubleTapSeconds * 1000;
    return (await answered).response;
  }

  async redirect(reply: Reply): Promise<Response> {
    if (reply instanceof Response) return reply;
    if ("location" in reply && !reply.said) return seeOther(reply.location);
    const kept = { reply, withdrawals: await this.withdrawals() };
    if ("title" in reply) {
      const id = this.kept.put(kept, reply.isSecret ? PAGE_LIMITS.secretReplySeconds : undefined);
      return seeOther(pathTo("reply", { reply: id }));
    }
    const address = new URL(reply.location, "http://page");
    address.searchParams.set("done", this.kept.put(kept));
    return seeOther(address.pathname + address.search);
  }

  /** No reply is shown after a later withdrawal, since it may hold that memory's words. */
  async find(id: unknown): Promise<Screen | Outcome | undefined> {
    const kept = this.kept.get(id);
    return kept?.withdrawals === (await this.withdrawals()) ? kept?.reply : undefined;
  }

  private withdrawals(): Promise<number | undefined> {
    return this.store.read((view) => view.standings.withdrawalRevision).catch(() => undefined);
  }
}
