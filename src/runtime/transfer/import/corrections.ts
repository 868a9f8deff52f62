import type { MarkerChoice } from "../../../../schema/transfer.js";
import { textProblem } from "../../../../schema/values.js";
import { formatMarkers, parseMarkers } from "../../memory/markers.js";
import type { View } from "../../memory/view.js";
import type { Entry, Source } from "./entries.js";
import type { Findings } from "./rows.js";

/** Turns the ids in `[replaces #N]` markers from the file's into the store's. */
export class Corrections {
  private readonly targets = new Map<number, Entry>();
  private readonly hasIds: boolean;
  /** False if a marker could as well mean a memory that the store had from elsewhere. */
  readonly areIdsTheFiles: boolean;

  /** Entries that the store holds must have their ids by now. */
  constructor(
    { entries, hasIds }: Source,
    view: View,
    readonly choice?: MarkerChoice,
  ) {
    const named = new Set(entries.flatMap(({ text }) => parseMarkers(text).replaces));
    for (const entry of entries) {
      const { fileId } = entry;
      if (fileId !== undefined && named.has(fileId)) this.targets.set(fileId, entry);
    }
    this.hasIds = hasIds;
    this.areIdsTheFiles =
      hasIds || entries.every(({ storeId }, index) => index >= view.count || storeId === index);
  }

  /** The text to store for an entry that has just been given its id. */
  rewrite(entry: Entry, findings: Findings): string {
    const marked = parseMarkers(entry.text);
    const mapped = marked.replaces.map((named) => this.map(named, entry));
    for (const [index, named] of marked.replaces.entries()) {
      if (mapped[index] !== undefined) continue;
      findings.warn(entry.line, `"replaces #${named}" left out: ${this.whyNot(named, entry)}`);
    }
    if (mapped.every((id, index) => id === marked.replaces[index])) return entry.text;
    const text = formatMarkers({ ...marked, replaces: mapped.filter((id) => id !== undefined) });
    const problem = textProblem(text);
    if (problem) findings.problem(entry.line, `with its marker's new ids, the text ${problem}`);
    return text;
  }

  /** For an entry that the store holds: says if it lacks a correction that the file gives it. */
  compare(entry: Entry, view: View, findings: Findings): void {
    const { line, storeId = 0, text } = entry;
    for (const named of parseMarkers(text).replaces) {
      const id = this.map(named, entry);
      if (id === undefined || id >= storeId) continue;
      if (parseMarkers(view.memory(storeId).text).replaces.includes(id)) continue;
      findings.warn(line, `stored already as #${storeId}, which does not replace #${id}`);
    }
  }

  private map(named: number, { fileId = Infinity, storeId }: Entry): number | undefined {
    // A marker that points ahead has no effect, and keeps having none at the same id.
    if (named >= fileId) return this.hasIds && storeId === fileId ? named : undefined;
    const isMappable = this.hasIds || (this.areIdsTheFiles && this.choice !== "drop");
    return isMappable ? this.targets.get(named)?.storeId : undefined;
  }

  private whyNot(named: number, { fileId = Infinity }: Entry): string {
    if (!this.hasIds && this.choice === "drop") return "the file has no ids";
    if (!this.areIdsTheFiles) {
      return "the file has no ids and the store has other memories, so it could mean either's";
    }
    return this.targets.has(named) && named < fileId
      ? "sorted by date, that memory comes after this one"
      : "the file has no such earlier memory";
  }
}
