// Turns the ids in markers from the file's into the store's.
import { putTogether, putTogetherForIds, takeApart } from "../../store/log/memory.js";
import type { Entry, Naming } from "../entries.js";
import type { Reading } from "../reading.js";

const BOOKKEEPING = ["withdraws", "restores", "labels"] as const;
const ID_MARKERS = ["replaces", ...BOOKKEEPING] as const;
const MENTION = /(?<![\w&])#(\d{1,15})\b/g;

export function namedIds(text: string): number[] {
  const markers = text.includes("#") && takeApart(text).markers;
  return markers ? ID_MARKERS.flatMap((kind) => markers[kind]) : [];
}

export class Ids {
  /** A line that was split is several entries. */
  private readonly targets = new Map<number | undefined, Entry[]>();

  /** `whyUnusable` says why the file's positions cannot stand for ids, if they cannot. */
  constructor(
    entries: Entry[],
    private readonly naming: Naming,
    private readonly whyUnusable: string | false,
  ) {
    const named = new Set(entries.flatMap(({ text }) => text.match(/(?<=#)\d+/g) ?? []));
    for (const entry of entries.filter(({ fileId }) => named.has(String(fileId)))) {
      if (!this.targets.get(entry.fileId)?.push(entry)) this.targets.set(entry.fileId, [entry]);
    }
  }

  /** Whether the store has every line of the file that the entry names. */
  hasTargets({ text }: Entry): boolean {
    const targets = namedIds(text).flatMap((id) => this.targets.get(id) ?? []);
    return targets.every(({ storeId }) => storeId !== undefined);
  }

  /** What to store for an entry. With longer ids, a withdrawal or a label may take several records. */
  rewrite(entry: Entry, reading?: Reading): string[] {
    const { text, row } = entry;
    if (namedIds(text).length === 0) return [text];
    const { markers: given, words } = takeApart(text);
    const markers = { ...given };
    const why = this.whyUnusable || "no such memory comes before it";
    for (const kind of ID_MARKERS) {
      markers[kind] = given[kind].flatMap((named) => this.map(named, entry));
      for (const named of given[kind].filter((id) => this.map(id, entry).length === 0)) {
        const lost = `"${kind} #${named}" left out: ${why}`;
        if (kind === "replaces" || kind === "labels") reading?.warn(row.line, lost);
        else reading?.problem(row.line, `${lost}. Import a whole jsonl or csv export instead`);
      }
    }
    if (ID_MARKERS.every((kind) => markers[kind].join() === given[kind].join())) return [text];
    const kind = BOOKKEEPING.find((one) => given[one].length > 0);
    if (kind) return putTogetherForIds(kind, markers[kind], { markers, words });
    return [putTogether({ markers, words })];
  }

  /** Words are never rewritten: "#4" may as well be a flat's number. Needs every entry placed. */
  checkMentions({ row, text }: Entry, reading: Reading): void {
    for (const [, named] of text.includes("#") ? takeApart(text).words.matchAll(MENTION) : []) {
      const now = this.targets.get(Number(named))?.[0]?.storeId;
      const message = `the text mentions #${named}, and stays so; if that means the file's memory, it is #${now} here`;
      if (now !== undefined && now !== Number(named)) reading.warn(row.line, message);
    }
  }

  private map(named: number, { fileId = Infinity, storeId = fileId }: Entry): number[] {
    // A marker that points ahead has no effect, and keeps having none at the same id.
    const isAhead = this.naming === "keys" ? named === fileId : named >= fileId;
    if (isAhead) return this.naming === "numbers" && storeId === fileId ? [named] : [];
    if (this.whyUnusable) return [];
    return (this.targets.get(named) ?? []).flatMap((target) => target.storeId ?? []);
  }
}
