// The current memories by topic, and oldest first within each.
import { setImmediate as nextTurn } from "node:timers/promises";
import type { ToolInput } from "../../../schema/tools.js";
import { TOPIC_NAMES, TOPICS_AND_NONE } from "../../../schema/topics.js";
import { Refusal } from "../../runtime/errors.js";
import type { ListPlace } from "../../runtime/services.js";
import type { View } from "../../runtime/store/view.js";
import { counted } from "../words.js";
import type { ToolContext } from "./context.js";
import { dateLine, openingSentence } from "./head.js";
import { MORE_FOLLOWS, perView, ROOM, sizeOf, spell, warnings } from "./replies.js";

type Query = Omit<ToolInput<"list">, "part">;

interface Page {
  body: string;
  next?: ListPlace;
}

const FIRST = { topic: TOPICS_AND_NONE[0], id: 0 };

const remembered = perView<Page>();

/** Lazily, from `start` on. */
function* listed(view: View, query: Query, start: ListPlace = FIRST): Generator<ListPlace> {
  const topics = TOPICS_AND_NONE.slice(TOPICS_AND_NONE.indexOf(start.topic));
  for (const topic of topics.filter((one) => one === (query.topic ?? one))) {
    const filter = { topic, past: query.past ? undefined : false };
    for (const id of view.present.ids(filter, "oldest", topic === start.topic ? start.id : 0)) {
      if (view.standings.dayOf(id) >= (query.since ?? "")) yield { topic, id };
    }
  }
}

function countListed(view: View, query: Query): number {
  const { topic, past, since } = query;
  if (!since) return view.present.count({ topic, past: past ? undefined : false });
  let count = 0;
  for (const _place of listed(view, query)) count++;
  return count;
}

function totalOf(view: View, query: Query): string {
  const count = countListed(view, query);
  const past = countListed(view, { ...query, past: true }) - count;
  const day = query.on ? ` on ${query.on}` : "";
  const within = view.topics ? ` in this connection's topics (${view.topics.join(", ")})` : "";
  const total = `${counted(count, "current memory", "current memories")}${day}${within}, oldest first.`;
  if (past === 0) return total;
  return `${total} ${counted(past, "past one is", "past ones are")} left out: apocrypha_list with "past":true has them.`;
}

/** The first `count` memories say which are listed, and the whole log how they stand by now. */
function fillPage(now: View, count: number, query: Query, room: number, start?: ListPlace): Page {
  const view = query.on ? now.on(query.on) : now;
  const snapshot = view.upTo(count);
  const lines = [totalOf(snapshot, query)];
  let left = room;
  let topic = "";
  for (const place of listed(snapshot, query, start)) {
    const { line } = view.memory(place.id);
    const added = place.topic === topic ? [line] : [`${TOPIC_NAMES[place.topic]}:`, line];
    left -= sizeOf(added);
    if (left < 0) return { body: lines.join("\n"), next: place };
    lines.push(...added);
    topic = place.topic;
  }
  return { body: lines.join("\n") };
}

/** `tool` is the one to call for the next page, since a limited client's wake is its list too. */
export async function list(
  { part: asked, ...query }: ToolInput<"list">,
  context: ToolContext,
  tool: "list" | "wake" = "list",
): Promise<string> {
  const { services, clientId, topics, terminal } = context;
  const { topic, past = false, on, since } = query;
  if (topic && topics && !topics.some((one) => one === topic)) {
    throw new Refusal(
      `"topic" must be one that the owner gave this connection: ${topics.join(", ")}.`,
    );
  }
  const part = asked ?? 1;
  const room = terminal && asked === undefined ? Infinity : ROOM;
  const refuse = (why: string): Refusal =>
    new Refusal(`${why}\nNext: ${spell(context, tool, query)}`);
  const key = JSON.stringify([clientId, topics, topic, past, on, since]);
  let bookmark = part > 1 ? services.listBookmarks.get(key) : undefined;
  const render = (now: View): string | undefined => {
    bookmark ??= { count: now.count, day: now.today, starts: [FIRST] };
    const { count, day, starts } = bookmark;
    if (day !== now.today || count > now.count || now.standings.bookkeepingRevision >= count) {
      throw refuse("A new day, a label or a withdrawal has moved the pages. Start again.");
    }
    services.listBookmarks.set(key, bookmark);
    const reached = Math.min(part, starts.length);
    const start = starts[reached - 1];
    const fill = (): Page => fillPage(now, count, query, room, start);
    const { body, next } = remembered(now, [count, query, room, start], fill);
    if (next) starts[reached] = next;
    else if (reached < part) throw refuse(`There is no "part" ${part}: the last is ${reached}.`);
    if (reached < part) return undefined;
    const more = [MORE_FOLLOWS, `Next: ${spell(context, tool, { ...query, part: part + 1 })}`];
    return [
      openingSentence(services.config.APOCRYPHA_OWNER),
      ...warnings(now),
      dateLine(now),
      body,
      ...(next ? more : ["This is the last page."]),
    ].join("\n");
  };
  // A page that is asked for out of turn is found by filling those before it, one at a time.
  for (;;) {
    const text = await services.store.read(render);
    if (text !== undefined) return text;
    await nextTurn();
  }
}
