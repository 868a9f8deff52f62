// The head and the cover, in pages.
import { LIMITS } from "../../../schema/limits.js";
import type { ToolInput } from "../../../schema/tools.js";
import { NONE } from "../../../schema/topics.js";
import { Refusal } from "../../runtime/errors.js";
import { dayBefore } from "../../runtime/store/repeats.js";
import type { View } from "../../runtime/store/view.js";
import { readAfterModel } from "../summariser/who-compresses.js";
import { countedMemories } from "../words.js";
import type { Handler, Reader, ToolContext } from "./context.js";
import { briefOf, type HeadLine, headLines, openingSentence, withHead } from "./head.js";
import { list } from "./list.js";
import {
  MORE_FOLLOWS,
  perView,
  sizeOf,
  spell,
  summaryLine,
  takeFitting,
  warnings,
} from "./replies.js";
import { firstTask } from "./tasks.js";

const OLD_SNAPSHOT = 'This snapshot leaves newer memories out. Omit "snapshot" to see them.';
const PENDING =
  "Cannot wake while compressions are pending. Do them, then call apocrypha_wake again.";
const PENDING_FOR_A_READER =
  "The record of the past cannot be shown until an assistant that may write has done the pending compressions. Use apocrypha_list, apocrypha_search and apocrypha_recall for anything else.";
/** What the sentences around a page's lines take at most, apart from the opening and warnings. */
const FRAME_BYTES = 420;

interface Pages {
  texts: string[];
  /** Equal for two sets of pages only if each holds the same memories and blocks. */
  layout: string;
}

const remembered = perView<Pages>();

/** `snapshot` says which lines there are, and `later` which marks they have by now. */
function wakeLines(snapshot: View, reader: Reader, later?: View): HeadLine[] {
  const view = later ?? snapshot;
  const ranges = snapshot.cover();
  // Ranges only get smaller, and those of one size lie side by side on disk, so each size is one read.
  const firsts = ranges.filter(({ size }, at) => size !== ranges[at - 1]?.size);
  const record = firsts.flatMap((first) => {
    const count = ranges.filter(({ size }) => size === first.size).length;
    if (first.size === 1) return view.memories(first.start, count).map(({ line }) => line);
    return view.summaries(first, count).map((summary) => summaryLine(summary, reader));
  });
  const firstRaw = ranges.find(({ size }) => size === 1)?.start;
  const head = headLines(snapshot, Infinity, firstRaw, later);
  if (record.length === 0) return head;
  return [...head, ...["The record, oldest first:", ...record].map((line) => ({ line }))];
}

/** Notes since the snapshot add marks to a page's lines, if the page has room for them. */
function paginate(view: View, snapshot: View, reader: Reader, room: number): HeadLine[][] {
  const lines = wakeLines(snapshot, reader);
  const marked = snapshot.count < view.count ? wakeLines(snapshot, reader, view) : [...lines];
  const pages: HeadLine[][] = [];
  while (lines.length > 0) {
    const page = lines.splice(0, takeFitting(lines, room).length);
    const markedPage = marked.splice(0, page.length);
    pages.push(takeFitting(markedPage, room).length === page.length ? markedPage : page);
  }
  return pages;
}

function lastLines(view: View, { isReadOnly }: Reader): string[] {
  if (view.count === 0) {
    return ["This is the last page. The memory is empty. Save facts with apocrypha_note."];
  }
  const unlabelled = view.present.count({ topic: NONE });
  const offer = `${unlabelled} current memories have no topic. If the owner would like it, apocrypha_label can give them one.`;
  return [
    ...(unlabelled >= LIMITS.unlabelledForOffer && !isReadOnly ? [offer] : []),
    "This is the last page. For more detail, use apocrypha_search, or apocrypha_zoom on a summary.",
  ];
}

/** Every page, by default as an assistant would get it now. Nothing may be pending. */
export function wakePages(
  view: View,
  owner: string,
  snapshot = view,
  reader: Reader = {},
  isOnePage = false,
): Pages {
  const { count } = snapshot;
  const opening = openingSentence(owner);
  const room = LIMITS.replyBytes - FRAME_BYTES - sizeOf([opening, ...warnings(view)]);
  const pages = paginate(view, snapshot, reader, isOnePage ? Infinity : room);
  const texts = pages.map((page, at) => {
    const part = at + 1;
    const next = `Next: ${spell(reader, "wake", { part: part + 1, snapshot: count })}`;
    return [
      `${opening} ${countedMemories(count)}, oldest first; part ${part} of ${pages.length}.`,
      ...warnings(view),
      ...(part === 1 && count < view.count ? [OLD_SNAPSHOT] : []),
      ...page.map(({ line }) => line),
      ...(part < pages.length ? [MORE_FOLLOWS, next] : lastLines(view, reader)),
    ].join("\n");
  });
  // The snapshot fixes the record's lines, so it is enough to count them.
  return { texts, layout: JSON.stringify(pages.map((page) => page.map(({ id }) => id))) };
}

function refusalFor(view: View, context: ToolContext): Refusal {
  const { services } = context;
  view.requireSound();
  if (context.isReadOnly) return new Refusal(briefOf(view, services, PENDING_FOR_A_READER));
  const opening = [PENDING, openingSentence(services.config.APOCRYPHA_OWNER)];
  return new Refusal(withHead(view, opening, firstTask(view, context), LIMITS.replyBytes));
}

/** A later page needs only the tree of its snapshot. */
function isPending(view: View, { part = 1, snapshot }: ToolInput<"wake">): boolean {
  const count = part > 1 && snapshot ? Math.min(snapshot, view.count) : view.count;
  return view.firstPending(count) !== undefined;
}

function wakePage(view: View, input: ToolInput<"wake">, context: ToolContext): string {
  const { config, wakeLayouts } = context.services;
  const { part = 1, snapshot = view.count } = input;
  const restart = spell(context, "wake", {});
  const refuse = (why: string): Refusal => new Refusal(`${why}\nNext: ${restart}`);
  if (snapshot > view.count) {
    throw refuse(`"snapshot" is past the end: the log holds ${countedMemories(view.count)}.`);
  }
  if (part > 1 && view.standings.withdrawalRevision >= snapshot) {
    throw refuse("A memory was withdrawn or restored, which has moved the pages. Start again.");
  }
  if (isPending(view, input)) throw refusalFor(view, context);
  const isOnePage = Boolean(context.terminal) && input.part === undefined;
  const pagesOn = (day: string): Pages =>
    remembered(view, [snapshot, day, restart, context.isReadOnly, isOnePage], () =>
      wakePages(view, config.APOCRYPHA_OWNER, view.upTo(snapshot, day), context, isOnePage),
    );
  const { texts, layout } = pagesOn(view.today);
  const text = texts[part - 1];
  if (!text) throw refuse(`There is no "part" ${part}: the last is ${texts.length}.`);
  const key = `${context.clientId} ${snapshot}`;
  if (part > 1 && !context.isOneOff) {
    // After a restart, the first page may have been read before midnight.
    const read = wakeLayouts.get(key) ?? pagesOn(dayBefore(view.today)).layout;
    if (read !== layout) {
      throw refuse("A new day, a label or a new summary has moved the pages. Start again.");
    }
  }
  wakeLayouts.set(key, layout);
  return text;
}

export const wake: Handler<"wake"> = (input, context) => {
  if (context.topics) return list({ part: input.part }, context, "wake");
  return readAfterModel(
    context.services,
    (view) => isPending(view, input),
    (view) => wakePage(view, input, context),
  );
};
