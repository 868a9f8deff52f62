import { LIMITS } from "../../../schema/limits.js";
import { describeFlaw } from "../../../schema/text.js";
import type { MarkerChoice } from "../../../schema/import.js";
import { putTogether, takeApart } from "../store/log/memory.js";
import type { View } from "../store/view.js";
import type { Entries, Entry } from "./entries.js";
import type { Findings } from "./reading.js";

const ID_MARKERS = ["replaces", "withdraws", "restores"] as const;
const MENTION = /(?<![\w&])#(\d{1,15})\b/g;

export function namedIds(text: string): number[] {
  if (!text.startsWith("[")) return [];
  const { markers } = takeApart(text);
  return ID_MARKERS.flatMap((kind) => markers[kind]);
}

function mentionedIds(text: string): number[] {
  if (!text.includes("#")) return [];
  return [...takeApart(text).words.matchAll(MENTION)].map(([, id]) => Number(id));
}

/** Turns the ids in markers from the file's into the store's. */
export class Ids {
  /** A line that was split is several entries. */
  private readonly targets = new Map<number, Entry[]>();
  readonly hasIds: boolean;
  private readonly hasKeys: boolean;
  /** False if a marker could as well mean a memory that the store had from elsewhere. */
  readonly areTheFiles: boolean;

  /** Entries that the store holds must have their ids by now. */
  constructor(
    { entries, naming }: Entries,
    view: View,
    readonly choice?: MarkerChoice,
  ) {
    const named = new Set(
      entries.flatMap(({ text }) => [...namedIds(text), ...mentionedIds(text)]),
    );
    for (const entry of entries) {
      const { fileId = -1 } = entry;
      if (!named.has(fileId)) continue;
      if (!this.targets.get(fileId)?.push(entry)) this.targets.set(fileId, [entry]);
    }
    this.hasIds = naming !== "positions";
    this.hasKeys = naming === "keys";
    this.areTheFiles =
      this.hasIds ||
      entries.every(({ storeId }, index) => index >= view.count || storeId === index);
  }

  /** The text to store for an entry that has just been given its id. */
  rewrite(entry: Entry, findings: Findings): string {
    if (namedIds(entry.text).length === 0) return entry.text;
    const { markers, words } = takeApart(entry.text);
    const mapped = { ...markers };
    for (const kind of ID_MARKERS) {
      mapped[kind] = markers[kind].flatMap((named) => {
        const ids = this.map(named, entry);
        if (ids.length > 0) return ids;
        const [marker, why] = [`"${kind} #${named}"`, this.whyNot(named, entry)];
        if (kind === "replaces") findings.warn(entry.line, `${marker} left out: ${why}`);
        else
          findings.problem(
            entry.line,
            `${marker} cannot be carried over: ${why}. Import a whole jsonl or csv export instead`,
          );
        return [];
      });
    }
    if (ID_MARKERS.every((kind) => mapped[kind].join() === markers[kind].join())) return entry.text;
    const text = putTogether({ markers: mapped, words });
    const bytes = Buffer.byteLength(text);
    if (bytes > LIMITS.textBytes) {
      findings.problem(
        entry.line,
        `with its marker's new ids, the text ${describeFlaw({ kind: "tooLong", bytes })}`,
      );
    }
    return text;
  }

  /** Words are never rewritten: "#4" may as well be a flat's number. Needs every entry placed. */
  checkMentions({ line, text }: Entry, findings: Findings): void {
    for (const named of new Set(mentionedIds(text))) {
      const now = this.targets.get(named)?.[0]?.storeId;
      if (now === undefined || now === named) continue;
      findings.warn(
        line,
        `the text mentions #${named}, and stays so; if that means the file's memory, it is #${now} here`,
      );
    }
  }

  /** For an entry that the store holds: says if it lacks a correction that the file gives it. */
  compare(entry: Entry, view: View, findings: Findings): void {
    const { line, storeId = 0, text } = entry;
    if (!text.startsWith("[") || view.standings.withdrawn.has(storeId)) return;
    for (const id of takeApart(text).markers.replaces.flatMap((named) => this.map(named, entry))) {
      if (
        id >= storeId ||
        view.standings.withdrawn.has(id) ||
        view.memory(storeId).markers.replaces.includes(id)
      )
        continue;
      findings.warn(line, `stored already as #${storeId}, which does not replace #${id}`);
    }
  }

  private map(named: number, { fileId = Infinity, storeId }: Entry): number[] {
    // A marker that points ahead has no effect, and keeps having none at the same id.
    if (named >= fileId && !this.hasKeys) return this.hasIds && storeId === fileId ? [named] : [];
    if (!this.hasIds && (!this.areTheFiles || this.choice === "drop")) return [];
    return (this.targets.get(named) ?? []).flatMap((target) =>
      target.fileId === fileId ? [] : (target.storeId ?? []),
    );
  }

  private whyNot(named: number, { fileId = Infinity }: Entry): string {
    if (!this.hasIds && this.choice === "drop") return "the file has no ids";
    if (!this.areTheFiles) {
      return "the file has no ids and the store has other memories, so it could mean either's";
    }
    return this.targets.has(named) && named < fileId
      ? "sorted by date, that memory comes after this one"
      : "the file has no such earlier memory";
  }
}
