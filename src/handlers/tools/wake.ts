import { LIMITS } from "../../../schema/limits.js";
import { NONE } from "../../../schema/topics.js";
import type { WakeInput } from "../../generated/tools.js";
import { Refusal } from "../../runtime/errors.js";
import { FaultRefusal } from "../../runtime/store/faults.js";
import { dayBefore } from "../../runtime/store/repeats.js";
import type { View } from "../../runtime/store/view.js";
import { readAfterModel } from "../summariser/who-compresses.js";
import { countedMemories } from "../words.js";
import { briefOf } from "./brief.js";
import type { ToolContext } from "./context.js";
import { openingSentence, withHead } from "./head.js";
import { listPage } from "./list.js";
import {
  asToolCall,
  moreFollows,
  type Spell,
  sizeOf,
  spellOf,
  startOver,
  warnings,
} from "./replies.js";
import { taskLines } from "./tasks.js";
import { type Pages, pagesOf } from "./wake-pages.js";

const OLD_SNAPSHOT = 'This snapshot leaves newer memories out. Omit "snapshot" to see them.';
const PENDING =
  "Cannot wake while compressions are pending. Do them, then call apocrypha_wake again.";
const PENDING_FOR_A_READER =
  "The record of the past cannot be shown until an assistant that may write has done the pending compressions. Use apocrypha_list, apocrypha_search and apocrypha_recall for anything else.";
/** What the sentences around a page's lines take at most, apart from the opening and warnings. */
const FRAME_BYTES = 420;

interface Reader {
  owner: string;
  spell: Spell;
  isReadOnly?: boolean;
}

interface Place {
  part: number;
  parts: number;
  snapshot: number;
}

function refusalFor(view: View, context: ToolContext): Refusal {
  const { services } = context;
  if (view.fault) return new FaultRefusal(view.fault);
  if (context.isReadOnly) return new Refusal(briefOf(view, services, PENDING_FOR_A_READER));
  const opening = [PENDING, openingSentence(services.config.APOCRYPHA_OWNER)];
  return new Refusal(withHead(view, opening, taskLines(view, context), LIMITS.replyBytes));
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

function framed(
  view: View,
  reader: Reader,
  body: string,
  { part, parts, snapshot }: Place,
): string {
  return [
    `${openingSentence(reader.owner)} ${countedMemories(snapshot)}, oldest first; part ${part} of ${parts}.`,
    ...warnings(view),
    ...(part === 1 && snapshot < view.count ? [OLD_SNAPSHOT] : []),
    body,
    ...(part < parts
      ? moreFollows(reader.spell("wake", { part: part + 1, snapshot }))
      : lastLines(view, reader)),
  ].join("\n");
}

function roomFor(view: View, { owner }: Reader): number {
  return LIMITS.replyBytes - FRAME_BYTES - sizeOf([openingSentence(owner), ...warnings(view)]);
}

/** Every page as an assistant would get it now. Nothing may be pending. */
export function wakeTexts(view: View, owner: string): string[] {
  const reader = { owner, spell: asToolCall };
  const { texts } = pagesOf(view, roomFor(view, reader), asToolCall);
  const place = { parts: texts.length, snapshot: view.count };
  return texts.map((text, at) => framed(view, reader, text, { ...place, part: at + 1 }));
}

/** A later page needs only the tree of its snapshot. */
function isPending(view: View, { part = 1, snapshot }: WakeInput): boolean {
  const count = part > 1 && snapshot ? Math.min(snapshot, view.count) : view.count;
  return view.firstPending(count) !== undefined;
}

/** Notes since the snapshot add marks to a page's lines, if the page has room for them. */
function withLaterMarks(view: View, pages: Pages, part: number, room: number): string | undefined {
  const lines = pages.lines[part - 1]?.map(({ text, textIn }) => textIn?.(view) ?? text) ?? [];
  return sizeOf(lines) <= room ? lines.join("\n") : undefined;
}

function renderWake(view: View, input: WakeInput, context: ToolContext): string {
  const { services, clientId, isReadOnly, terminal } = context;
  const reader = { owner: services.config.APOCRYPHA_OWNER, spell: spellOf(context), isReadOnly };
  const { part = 1, snapshot = view.count } = input;
  const refuse = (why: string): Refusal => startOver(why, reader.spell("wake", {}));
  if (snapshot > view.count) {
    throw refuse(`"snapshot" is past the end: the log holds ${countedMemories(view.count)}.`);
  }
  if (part > 1 && view.standings.withdrawalRevision >= snapshot) {
    throw refuse("A memory was withdrawn or restored, which has moved the pages. Start again.");
  }
  if (isPending(view, input)) throw refusalFor(view, context);
  const room = terminal && input.part === undefined ? Infinity : roomFor(view, reader);
  const pagesOn = (day: string): Pages => pagesOf(view.upTo(snapshot, day), room, reader.spell);
  const pages = pagesOn(view.today);
  const parts = pages.texts.length;
  if (part > parts) throw refuse(`There is no "part" ${part}: the last is ${parts}.`);
  const key = `wake ${clientId} ${snapshot}`;
  if (part > 1 && !context.isOneOff) {
    // After a restart, the first page may have been read before midnight.
    const read = services.bookmarks.get(key) ?? pagesOn(dayBefore(view.today));
    if (read.layout !== pages.layout) {
      throw refuse("A new day, a label or a new summary has moved the pages. Start again.");
    }
  }
  services.bookmarks.set(key, { snapshot, day: view.today, layout: pages.layout });
  const marked = snapshot < view.count ? withLaterMarks(view, pages, part, room) : undefined;
  return framed(view, reader, marked ?? pages.texts[part - 1] ?? "", { part, parts, snapshot });
}

export function wake(input: WakeInput, context: ToolContext): Promise<string> {
  if (context.topics) return listPage({ part: input.part }, context, "wake");
  return readAfterModel(
    context.services,
    (view) => isPending(view, input),
    (view) => renderWake(view, input, context),
  );
}
