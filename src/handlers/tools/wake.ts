import { LIMITS } from "../../../schema/limits.js";
import type { WakeInput } from "../../generated/tools.js";
import { Refusal } from "../../runtime/errors.js";
import { FaultRefusal } from "../../runtime/store/faults.js";
import type { View } from "../../runtime/store/view.js";
import { headOf } from "../operations/head.js";
import { readAfterModel } from "../summariser/wait.js";
import { countedMemories } from "../words.js";
import { briefOf } from "./brief.js";
import type { ToolContext } from "./context.js";
import { fittedHead, openingSentence } from "./head.js";
import { asToolCall, nextCall, sizeOf, type Voice, voiceOf, warnings } from "./replies.js";
import { taskLines } from "./tasks.js";
import { pagesOf } from "./wake-pages.js";

const OLD_SNAPSHOT = 'This snapshot leaves newer memories out. Omit "snapshot" to see them.';
const PENDING =
  "Cannot wake while compressions are pending. Do them, then call apocrypha_wake again.";
const PENDING_FOR_A_READER =
  "The rest cannot be shown until an assistant that may write has done the pending compressions. Use apocrypha_search and apocrypha_recall for anything else.";

function refusalFor(view: View, context: ToolContext, { today }: Voice): Refusal {
  const { services } = context;
  if (view.fault) return new FaultRefusal(view.fault);
  if (context.isReadOnly) return new Refusal(briefOf(view, services, PENDING_FOR_A_READER));
  const opening = [PENDING, openingSentence(services.config.APOCRYPHA_OWNER)];
  const task = taskLines(view, context);
  const room = LIMITS.replyBytes - sizeOf([...opening, ...task]);
  const { lines } = fittedHead(headOf(view, today), today, room);
  return new Refusal([...opening, ...lines, ...task].join("\n"));
}

interface Place {
  part: number;
  snapshot: number;
}

function pageText(view: View, owner: string, pages: string[], place: Place, voice: Voice): string {
  const { part, snapshot } = place;
  const hint =
    snapshot === 0
      ? "The memory is empty. Save facts with apocrypha_note."
      : "For more detail, use apocrypha_search, or apocrypha_zoom on a summary.";
  return [
    `${openingSentence(owner)} ${countedMemories(snapshot)}, oldest first; part ${part} of ${pages.length}.`,
    ...warnings(view),
    ...(part === 1 && snapshot < view.count ? [OLD_SNAPSHOT] : []),
    pages[part - 1],
    part < pages.length
      ? `More follows; read it before answering.\n${nextCall(voice, "wake", { part: part + 1, snapshot })}`
      : `This is the last page. ${hint}`,
  ].join("\n");
}

/** Every page as an assistant would get it now. Nothing may be pending. */
export function wakeTexts(view: View, owner: string, today: string): string[] {
  const voice = { today, spell: asToolCall };
  const snapshot = view.count;
  const { pages } = pagesOf(view, snapshot, voice);
  return pages.map((_, at) => pageText(view, owner, pages, { part: at + 1, snapshot }, voice));
}

/** A later page needs only the tree of its snapshot. */
function isPending(view: View, { part = 1, snapshot }: WakeInput): boolean {
  const count = part > 1 && snapshot ? Math.min(snapshot, view.count) : view.count;
  return view.firstPending(count) !== undefined;
}

function renderWake(view: View, input: WakeInput, context: ToolContext): string {
  const voice = voiceOf(context);
  const { part = 1 } = input;
  // Models fill an optional number with 0, and an empty memory has no second page to ask for.
  const snapshot = input.snapshot || view.count;
  const startOver = (why: string): Refusal => new Refusal(`${why}\n${nextCall(voice, "wake", {})}`);
  if (snapshot > view.count) {
    throw startOver(`"snapshot" is past the end: the log holds ${countedMemories(view.count)}.`);
  }
  if (part > 1 && view.standings.withdrawalRevision >= snapshot) {
    throw startOver("A memory was withdrawn or restored, which has moved the pages. Start again.");
  }
  if (isPending(view, input)) throw refusalFor(view, context, voice);
  const { pages: paged, cuts } = pagesOf(view, snapshot, voice);
  const { wakes } = context.services.handouts;
  const begun = part > 1 ? wakes.get(context.writer) : undefined;
  if (begun?.snapshot === snapshot && begun.cuts !== cuts) {
    throw startOver("A summary was written again, which has moved the pages. Start again.");
  }
  wakes.set(context.writer, { snapshot, cuts });
  const pages = context.terminal && input.part === undefined ? [paged.join("\n")] : paged;
  if (part > pages.length)
    throw startOver(`There is no part ${part}: the last is ${pages.length}.`);
  return pageText(view, context.services.config.APOCRYPHA_OWNER, pages, { part, snapshot }, voice);
}

export function wake(input: WakeInput, context: ToolContext): Promise<string> {
  return readAfterModel(
    context.services,
    (view) => isPending(view, input),
    (view) => renderWake(view, input, context),
  );
}
