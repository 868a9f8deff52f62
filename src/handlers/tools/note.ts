import { LIMITS } from "../../../schema/limits.js";
import { describeFlaw } from "../../../schema/text.js";
import type { ToolInput } from "../../../schema/tools.js";
import type { NoteItem } from "../../../schema/tools/notes.js";
import { NONE } from "../../../schema/topics.js";
import { Refusal } from "../../runtime/errors.js";
import { SECRET_NAMES } from "../../runtime/screening/secrets.js";
import { type NoteProblems, saveNotes } from "../operations/note.js";
import type { NoteProblem } from "../operations/resolve-note.js";
import type { Handler } from "./context.js";
import { savedLines } from "./note-reply.js";
import { explainIds, takeFitting } from "./replies.js";
import { replyToWrite } from "./tasks.js";

function explain(problem: NoteProblem): string {
  switch (problem.kind) {
    case "badText":
      return `${problem.flaw.kind === "tooLong" && problem.markerBytes > 0 ? "with its markers, " : ""}"text" ${describeFlaw(problem.flaw)}.`;
    case "onlyMarkers":
      return "the text holds only markers. Write the whole fact after them.";
    case "typedBookkeeping":
      return "[withdraws], [restores] and [labels] cannot be typed into a note. Use apocrypha_withdraw or apocrypha_label. Only the owner can restore a memory.";
    case "nearMiss":
      return `the text opens with something like a marker, which would be stored as mere words. Send it as an argument, write it like ${problem.form}, or leave the brackets out.`;
    case "everyWithoutUntil":
      return '"every" needs "until": the date that comes round again, as YYYY-MM-DD.';
    case "fromAfterUntil":
      return `"from" (${problem.from}) is after "until" (${problem.until}). Correct one of them.`;
    case "secret":
      return `the text holds ${SECRET_NAMES[problem.what]}, and a memory can never be deleted. Note the fact without it.${problem.what === "card" ? " If those are amounts, part them with commas." : ""}`;
    case "noSuchMemory":
      return explainIds(problem, "replaces");
    case "notCurrent":
      return `#${problem.id} is no longer current, and what replaced it cannot be changed from here.`;
    case "tooManyPins":
      return `at most ${LIMITS.currentPins} memories can be pinned. Save this one with "pin":false, or name one of these in "replaces":`;
  }
}

function refusal(items: NoteItem[], problems: NoteProblems, isList: boolean): Refusal {
  const drafts: NoteItem[] = items.filter((item) => "text" in item);
  const reasons = items.flatMap((item, at) => {
    const found = problems.get(drafts.indexOf(item));
    const why = "problem" in item ? item.problem : found && explain(found);
    return why ? [isList ? `Item ${at + 1} of "notes": ${why}` : `Not saved: ${why}`] : [];
  });
  const pins = [...problems.values()].find((problem) => "pins" in problem)?.pins ?? [];
  const lines = [
    ...(isList ? ["Nothing was saved. Mend these, then send the whole list again."] : []),
    ...reasons,
    ...pins.map((pin) => `  ${pin.line}`),
  ];
  return new Refusal(takeFitting(lines).join("\n"));
}

function itemsOf({ notes, batch: _batch, ...single }: ToolInput<"note">): NoteItem[] {
  // A model that fills in every field sends these empty.
  const given = Object.entries({ ...single, replaces: single.replaces?.length });
  const [beside] = given.find(([, value]) => value && value !== NONE) ?? [];
  if (notes?.length && beside) {
    throw new Refusal(`Not saved: "${beside}" cannot stand beside "notes". Put it in an item.`);
  }
  if (notes?.length) return notes;
  if (single.text !== undefined) return [{ ...single, text: single.text }];
  throw new Refusal('Not saved: "text" is required, or "notes" for several facts.');
}

export const note: Handler<"note"> = async (input, context) => {
  const items = itemsOf(input);
  const drafts = items.filter((item) => "text" in item);
  const dryRun = drafts.length < items.length;
  const result = await saveNotes(context.services, context.writer, drafts, { dryRun });
  if (result.kind === "refused") {
    throw refusal(items, result.problems, Boolean(input.notes?.length));
  }
  const newest = result.notes.at(-1)?.id;
  return replyToWrite(context, newest, (view) => savedLines(view, result, drafts), input.batch);
};
