import { setImmediate as nextTurn } from "node:timers/promises";
import { NONE } from "../../../schema/topics.js";
import type { ListInput } from "../../generated/tools.js";
import type { Bookmark } from "../../runtime/bookmarks.js";
import { Refusal } from "../../runtime/errors.js";
import type { View } from "../../runtime/store/view.js";
import { countListed, listed, type Place } from "../operations/list.js";
import { counted } from "../words.js";
import type { ToolContext } from "./context.js";
import { dateLine, openingSentence } from "./head.js";
import { moreFollows, perView, ROOM, sizeOf, spellOf, startOver, warnings } from "./replies.js";

type Query = Omit<ListInput, "part">;

interface Page {
  total: string;
  body: string[];
  next?: Place;
}

function headingOf({ topic }: Place): string {
  return topic === NONE ? "No topic:" : `${topic.charAt(0).toUpperCase()}${topic.slice(1)}:`;
}

function totalOf(view: View, query: Query): string {
  const count = countListed(view, query);
  const past = countListed(view, { ...query, past: true }) - count;
  return [
    counted(count, "current memory", "current memories"),
    query.on ? ` on ${query.on}` : "",
    view.topics ? ` in this connection's topics (${view.topics.join(", ")})` : "",
    ", oldest first.",
    past > 0
      ? ` ${counted(past, "past one is", "past ones are")} left out: apocrypha_list with "past":true has them.`
      : "",
  ].join("");
}

/** `snapshot` says which memories are listed, and `view` how they stand by now. */
function fillPage(
  view: View,
  snapshot: View,
  query: Query,
  start: Place | undefined,
  room: number,
): Page {
  const page: Page = { total: totalOf(snapshot, query), body: [] };
  let [left, topic] = [room, ""];
  for (const place of listed(snapshot, query, start)) {
    const line = view.memory(place.id).line;
    const lines = place.topic === topic ? [line] : [headingOf(place), line];
    left -= sizeOf(lines);
    if (left < 0) return { ...page, next: place };
    page.body.push(...lines);
    topic = place.topic;
  }
  return page;
}

const remembered = perView<Page>();

/** Page `part`, whose start the bookmark knows. The bookmark learns where the next one starts. */
function pageAt(now: View, query: Query, part: number, bookmark: Bookmark, room: number): Page {
  const view = query.on ? now.on(query.on) : now;
  const start = bookmark.starts?.get(part);
  const page = remembered(view, JSON.stringify([query, start, bookmark.snapshot, room]), () =>
    fillPage(view, view.upTo(bookmark.snapshot), query, start, room),
  );
  if (page.next) bookmark.starts?.set(part + 1, page.next);
  return page;
}

function checkTopic({ topics }: ToolContext, { topic }: Query): void {
  if (!topic || !topics || topics.some((one) => one === topic)) return;
  throw new Refusal(
    `"topic" must be one that the owner gave this connection: ${topics.join(", ")}.`,
  );
}

/** `tool` is the one to call for the next page, since a limited client's wake is its list too. */
export async function listPage(
  { part: asked, ...query }: ListInput,
  context: ToolContext,
  tool: "list" | "wake",
): Promise<string> {
  checkTopic(context, query);
  const { store, bookmarks, config } = context.services;
  const [spell, part] = [spellOf(context), asked ?? 1];
  const refuse = (why: string): Refusal => startOver(why, spell(tool, query));
  const room = context.terminal && asked === undefined ? Infinity : ROOM;
  const { topic, past = false, on, since } = query;
  const key = JSON.stringify([context.clientId, context.topics, topic, past, on, since]);
  let bookmark = part > 1 ? bookmarks.get(key) : undefined;
  const render = (view: View): string | undefined => {
    bookmark ??= { snapshot: view.count, day: view.today, starts: new Map() };
    const { snapshot, day, starts } = bookmark;
    if (
      day !== view.today ||
      snapshot > view.count ||
      view.standings.bookkeepingRevision >= snapshot
    ) {
      throw refuse("A new day, a label or a withdrawal has moved the pages. Start again.");
    }
    bookmarks.set(key, bookmark);
    const reached = Math.min(part, (starts?.size ?? 0) + 1);
    const { total, body, next } = pageAt(view, query, reached, bookmark, room);
    if (reached < part && !next)
      throw refuse(`There is no "part" ${part}: the last is ${reached}.`);
    if (reached < part) return undefined;
    return [
      openingSentence(config.APOCRYPHA_OWNER),
      ...warnings(view),
      dateLine(view.today),
      total,
      ...body,
      ...(next
        ? moreFollows(spell(tool, { ...query, part: part + 1 }))
        : ["This is the last page."]),
    ].join("\n");
  };
  // A page that is asked for out of turn is found by filling those before it, one at a time.
  for (;;) {
    const text = await store.read(render);
    if (text !== undefined) return text;
    await nextTurn();
  }
}

export function list(input: ListInput, context: ToolContext): Promise<string> {
  return listPage(input, context, "list");
}
