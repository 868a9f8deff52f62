// What an assistant is told of the notes that it saved: what they became, and what to look at.
import { LIMITS } from "../../../schema/limits.js";
import type { NoteDraft } from "../../../schema/tools/notes.js";
import { NONE, TOPICS } from "../../../schema/topics.js";
import { daysBetween } from "../../runtime/store/repeats.js";
import type { View } from "../../runtime/store/view.js";
import type { SavedNote, SavedNotes } from "../operations/note.js";
import { listedIds } from "../words.js";
import { type Remark, remarkLines } from "./replies.js";

function traits({ markers: { pin, from, until, every, topic, past } }: SavedNote): string {
  const all = [
    pin && "pinned",
    from && `from ${from}`,
    until && `until ${until}`,
    every && `every ${every}`,
    topic && `topic ${topic}`,
    past && "past",
  ];
  return all.map((trait) => (trait ? `, ${trait}` : "")).join("");
}

function noticesOn(view: View, note: SavedNote, draft: NoteDraft | undefined): string[] {
  const { standings, today } = view;
  const { replaces, from, until, every, past } = note.markers;
  if (standings.standingOf(note.id) === "withdrawn") {
    return ["is withdrawn: the owner withdrew those words."];
  }
  const replaced = standings.isCurrent(note.id) ? replaces.map((id) => view.memory(id)) : [];
  const lostDate =
    !until && !past && draft?.until !== NONE && replaced.findLast(({ markers }) => markers.until);
  const cancelled = replaced.find(({ id, day }) => !standings.hasBegun(id) && day !== from);
  const isLongGone = until && !every && !past && daysBetween(until, today) > LIMITS.pastDays;
  return [
    note.repeatsWithdrawn &&
      "has the words of a memory that the owner withdrew. Tell them, and withdraw it unless they want it back.",
    isLongGone &&
      `has an "until" that passed over ${LIMITS.pastDays} days ago, on ${until}. If the year is wrong, note it again with "replaces":[${note.id}].`,
    past && draft?.pin && "is not pinned, since it is past.",
    lostDate &&
      `has no date, though #${lostDate.id} had ${lostDate.markers.until}. If that still applies, note it again with "until".`,
    cancelled &&
      `holds from ${from ?? "today"}, and cancels #${cancelled.id}, which was to begin on ${cancelled.day}. If the day is wrong, note it again with "from".`,
  ].filter((notice) => typeof notice === "string");
}

/** What the notes did to other memories, or may have been meant to, the weightiest first. */
function remarksOn(view: View, notes: SavedNote[], nameOf: (id: number) => string): Remark[] {
  const { standings } = view;
  const again = (id: number): string => `note it again with that id and ${id} in "replaces":`;
  const current = notes.filter(({ id }) => standings.isCurrent(id));
  const outdated = notes.filter(({ id }) => standings.standingOf(id) === "replaced");
  return [
    ...outdated.map(({ id }) => ({
      heading: `${nameOf(id)} is no longer current. To make it so, note it again with these in "replaces":`,
      ids: standings.currentVersions(id).slice(-LIMITS.repeatingMemories),
    })),
    ...current.map(({ id, superseded }) => ({
      heading: `${nameOf(id)} names a memory that was already replaced, so it replaces these later versions instead. If one still holds, note it again, without "replaces":`,
      ids: superseded,
    })),
    ...current.map(({ id, siblings }) => ({
      heading: `${nameOf(id)} replaces the same memory as these, which stay current too. Is that a split into several facts? If it outdates one instead, ${again(id)}`,
      ids: siblings.filter((other) => standings.hasBegun(other)),
    })),
    ...current.map(({ id, siblings }) => ({
      heading: `${nameOf(id)} will stay current beside these changes to the same memory, which have not begun. If one should end it, note that change again with its id and ${id} in "replaces". If it is called off, ${again(id)}`,
      ids: siblings.filter((other) => !standings.hasBegun(other)),
    })),
    ...current.map(({ id, resembling }) => ({
      heading: `${nameOf(id)} resembles these current memories. If it outdates one, ${again(id)}`,
      ids: resembling,
    })),
  ];
}

export function savedLines(view: View, { kind, notes }: SavedNotes, drafts: NoteDraft[]): string[] {
  const { standings } = view;
  const only = notes.length === 1 ? notes[0] : undefined;
  const nameOf = (id: number): string => (only ? "It" : `Memory #${id}`);
  const ids = notes.map(({ id }) => id);
  const unlabelled = ids.filter((id) => standings.isCurrent(id) && !standings.topicOf(id));
  const noTopic = only ? "It has no topic" : `No topic: ${listedIds(unlabelled)}`;
  const offer = `${noTopic}. If one applies (${TOPICS.join(", ")}), set it with apocrypha_label.`;
  const first = [
    `${kind === "saved" ? "Saved" : "Already saved"} as ${listedIds(ids)}${only ? traits(only) : ""}.`,
    ...notes.flatMap((note, at) =>
      noticesOn(view, note, drafts[at]).map((notice) => `${nameOf(note.id)} ${notice}`),
    ),
    ...(unlabelled.length > 0 ? [offer] : []),
  ];
  return remarkLines(view, first, remarksOn(view, notes, nameOf));
}
