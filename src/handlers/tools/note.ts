import { LIMITS } from "../../../schema/limits.js";
import { textProblem } from "../../../schema/values.js";
import type { NoteInput } from "../../generated/tools.js";
import { Refusal } from "../../runtime/errors.js";
import { formatMarkers, type Marked, parseMarkers } from "../../runtime/memory/markers.js";
import { findUnsayable } from "../../runtime/memory/unsayable.js";
import type { View } from "../../runtime/memory/view.js";
import type { ToolContext } from "./context.js";
import { countedMemories, indent, memoryLine } from "./replies.js";
import { taskLines } from "./tasks.js";

function notSaved(why: string): Refusal {
  return new Refusal(`Not saved: ${why}`);
}

/** Markers typed into the text and markers given as arguments mean the same. */
function resolveMarkers(view: View, input: NoteInput): Marked {
  const typed = parseMarkers(input.text);
  if (!typed.body) throw notSaved("the text holds only markers. Write the whole fact after them.");
  const replaces = [...new Set([...typed.replaces, ...(input.replaces ?? [])])];
  const unknown = replaces.find((id) => id >= view.count);
  if (unknown !== undefined) {
    throw notSaved(
      `"replaces" can only name earlier memories, and there is no #${unknown}: the log holds ${countedMemories(view.count)}. Find the id with apocrypha_search.`,
    );
  }
  const replacesPin = replaces.some((id) => parseMarkers(view.memory(id).text).pin);
  return { pin: typed.pin || (input.pin ?? replacesPin), replaces, body: typed.body };
}

function checkPinLimit(view: View, { pin, replaces }: Marked): void {
  if (!pin) return;
  const current = view.marks.pinsAt(view.count);
  const takesAPlace = replaces.some((id) => current.includes(id));
  if (takesAPlace || current.length < LIMITS.currentPins) return;
  const list = current.slice(-LIMITS.currentPins).map((id) => memoryLine(view, view.memory(id)));
  throw notSaved(
    [
      `at most ${LIMITS.currentPins} memories can be pinned. Save this one with "pin":false, or name one of these in "replaces":`,
      ...list.map(indent),
    ].join("\n"),
  );
}

function isRetry(view: View, date: string, text: string): boolean {
  const newest = view.count > 0 ? view.memory(view.count - 1) : undefined;
  return newest?.date === date && newest.text === text;
}

/** Earlier memories that the note may have been meant to replace, and that still read as current. */
function missedCorrections(view: View, id: number, marked: Marked, resembling: number[]): string[] {
  const successors = marked.replaces.flatMap((old) =>
    view.marks.directReplacers(old).map((next) => view.marks.replacedBy(next) ?? next),
  );
  const lines = [...new Set([...successors, ...resembling])]
    .filter((other) => other < id && view.marks.replacedBy(other) === undefined)
    .slice(0, LIMITS.resemblingMemories)
    .map((other) => indent(memoryLine(view, view.memory(other))));
  if (lines.length === 0) return [];
  return [
    `It resembles these current memories. If it outdates one, note it again with that id and ${id} in "replaces":`,
    ...lines,
  ];
}

export async function note(input: NoteInput, { services, writer }: ToolContext): Promise<string> {
  const unsayable = findUnsayable(input.text, services.ownSecrets());
  if (unsayable) {
    throw notSaved(
      `the text holds ${unsayable}, and a memory can never be deleted. Note the fact without it.`,
    );
  }
  const saved = await services.store.write(async (transaction) => {
    const { view } = transaction;
    const marked = resolveMarkers(view, input);
    const text = formatMarkers(marked);
    const problem = textProblem(text);
    if (problem) throw notSaved(`with its markers, the text ${problem}.`);
    const date = services.today();
    const isNew = !isRetry(view, date, text);
    if (isNew) checkPinLimit(view, marked);
    // Runs beside the sync, and is awaited only after the lock is given up.
    const resembling = services.searchIndex.resembling(view, marked.body);
    await (isNew ? transaction.append([{ date, text }], writer) : transaction.syncLog());
    const after = transaction.view;
    return { view: after, marked, isNew, resembling, task: taskLines(after) };
  });
  const { view, marked, isNew, resembling, task } = saved;
  const id = view.count - 1;
  return [
    `${isNew ? "Saved" : "Already saved"} as #${id}${marked.pin ? ", pinned" : ""}.`,
    ...missedCorrections(view, id, marked, await resembling),
    ...task,
  ].join("\n");
}
