import { LIMITS } from "../../../schema/limits.js";
import { describeFlaw } from "../../../schema/text.js";
import type { NoteItem } from "../../../schema/tools.js";
import type { NoteInput } from "../../generated/tools.js";
import { Refusal } from "../../runtime/errors.js";
import { memoryLine } from "../../runtime/store/lines.js";
import { SECRET_NAMES } from "../../runtime/screening/secrets.js";
import type { View } from "../../runtime/store/view.js";
import { type BadNote, type SavedNote, saveNotes } from "../operations/note.js";
import type { NoteDraft, NoteProblem } from "../operations/resolve-note.js";
import { isModelInCharge } from "../summariser/charge.js";
import { countedMemories, listedIds } from "../words.js";
import type { ToolContext } from "./context.js";
import { indent, quoted, sizeOf, takeFitting, type Voice, voiceOf } from "./replies.js";
import { OPENING_ROOM, taskLines } from "./tasks.js";

function explain(problem: NoteProblem): string {
  switch (problem.kind) {
    case "badText":
      return `${problem.flaw.kind === "tooLong" && problem.markerBytes > 0 ? "with its markers, " : ""}"text" ${describeFlaw(problem.flaw)}.`;
    case "onlyMarkers":
      return "the text holds only markers. Write the whole fact after them.";
    case "typedBookkeeping":
      return "[withdraws] and [restores] cannot be typed into a note. To withdraw a memory, use apocrypha_withdraw. Only the owner can restore one.";
    case "secret":
      return `the text holds ${SECRET_NAMES[problem.what]}, and a memory can never be deleted. Note the fact without it.`;
    case "noSuchMemory":
      return `"replaces" can only name earlier memories, and there is no #${problem.id}: the log holds ${countedMemories(problem.count)}. Find the id with apocrypha_search.`;
    case "notCurrent":
      return `#${problem.id} is no longer current.`;
    case "tooManyPins":
      return `at most ${LIMITS.currentPins} memories can be pinned. Save this one with "pin":false, or name one of these in "replaces":`;
  }
}

function refusal(items: NoteItem[], problems: BadNote[], isList: boolean, today: string): Refusal {
  const drafts = items.filter((item) => "text" in item);
  const reasons = items.flatMap((item, at) => {
    const found = problems.find(({ position }) => drafts[position] === item)?.problem;
    const why = "problem" in item ? item.problem : found && explain(found);
    return why ? [isList ? `Item ${at + 1} of "notes": ${why}` : `Not saved: ${why}`] : [];
  });
  const [pins = []] = problems.flatMap(({ problem }) => ("pins" in problem ? [problem.pins] : []));
  const lines = [
    ...(isList ? ["Nothing was saved. Mend these, then send the whole list again."] : []),
    ...reasons,
    ...pins.map((pin) => indent(memoryLine(pin, today))),
  ];
  return new Refusal(takeFitting(lines).join("\n"));
}

function itemsOf({ notes, ...single }: NoteInput): NoteItem[] {
  // A model that fills in every field sends these empty.
  const { text, replaces, pin, until } = single;
  const given = Object.entries({ text, replaces: replaces?.length, pin, until });
  const [beside] = given.find(([, value]) => value) ?? [];
  if (notes?.length && beside) {
    throw new Refusal(`Not saved: "${beside}" cannot stand beside "notes". Put it in an item.`);
  }
  if (notes?.length) return notes;
  if (single.text !== undefined) return [single as NoteDraft];
  throw new Refusal('Not saved: "text" is required, or "notes" for several facts.');
}

function traits({ markers: { pin, until } }: SavedNote): string {
  return `${pin ? ", pinned" : ""}${until ? `, until ${until}` : ""}`;
}

/** What the notes did to other memories, or may have been meant to, the weightiest first. */
function remarksOn(notes: SavedNote[]): { heading: string; ids: number[] }[] {
  const name = (id: number): string => (notes.length === 1 ? "It" : `Memory #${id}`);
  const again = (id: number): string => `note it again with that id and ${id} in "replaces":`;
  return [
    ...notes.map(({ id, superseded }) => ({
      heading: `${name(id)} names a memory that was already replaced, so it replaces these later versions instead. If one still holds, note it again, without "replaces":`,
      ids: superseded,
    })),
    ...notes.map(({ id, siblings }) => ({
      heading: `${name(id)} replaces the same memory as these, which stay current too. Is that a split into several facts? If it outdates one instead, ${again(id)}`,
      ids: siblings,
    })),
    ...notes.map(({ id, resembling }) => ({
      heading: `${name(id)} resembles these current memories. If it outdates one, ${again(id)}`,
      ids: resembling,
    })),
  ].filter(({ ids }) => ids.length > 0);
}

/** The memories are quoted if there is room, and otherwise only named. */
function remarkLines(view: View, notes: SavedNote[], voice: Voice): string[] {
  const hidden = notes.map(({ id }) => id).filter((id) => view.standings.withdrawn.has(id));
  const remarks = remarksOn(notes.filter(({ id }) => !hidden.includes(id)));
  const whole = remarks.flatMap(({ heading, ids }) => [heading, ...quoted(view, ids, voice)]);
  return [
    ...hidden.map((id) => `Memory #${id} restates a withdrawn one, and is withdrawn with it.`),
    ...(sizeOf(whole) < OPENING_ROOM - LIMITS.textBytes
      ? whole
      : remarks.map(({ heading, ids }) => `${heading} ${listedIds(ids)}`)),
  ];
}

export async function note(input: NoteInput, context: ToolContext): Promise<string> {
  const { services, writer } = context;
  const voice = voiceOf(context);
  const items = itemsOf(input);
  const drafts = items.filter((item) => "text" in item);
  const result = await saveNotes(services, writer, drafts, {
    dryRun: drafts.length < items.length,
  });
  if (result.kind === "refused") {
    throw refusal(items, result.problems, Boolean(input.notes?.length), voice.today);
  }
  const { kind, notes } = result;
  const ids = notes.map(({ id }) => id);
  context.onWrite?.({ memory: Math.max(...ids) });
  const only = notes.length === 1 ? notes[0] : undefined;
  const saved = `${kind === "saved" ? "Saved" : "Already saved"} as ${listedIds(ids)}${only ? traits(only) : ""}.`;
  return services.store.read((view) => {
    const opening = takeFitting([saved, ...remarkLines(view, notes, voice)], OPENING_ROOM);
    if (isModelInCharge(services, view)) return opening.join("\n");
    return [...opening, ...taskLines(view, context, opening, input.batch)].join("\n");
  });
}
