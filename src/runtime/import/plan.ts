// Which of a file's entries the store lacks, and the ids that they and their markers get there.
// It stays true while others write to the store.
import { Refusal } from "../errors.js";
import { addTo } from "../maps.js";
import { putTogether, putTogetherForIds, takeApart } from "../store/log/memory.js";
import type { View } from "../store/view.js";
import type { Entry } from "./entries.js";
import { Matcher } from "./matcher.js";
import type { Reading } from "./reading.js";

const BOOKKEEPING = ["withdraws", "restores", "labels"] as const;
const ID_MARKERS = ["replaces", ...BOOKKEEPING] as const;
const MENTION = /(?<![\w&])#(\d{1,15})\b/g;
const NO_IDS =
  "the file has no ids, so a marker such as [replaces #N] could name the wrong memory (a jsonl or csv export has ids)";

const isWanted = ({ wish, row }: Entry): boolean => wish ?? !row.doubt;
const isMissing = ({ storeId }: Entry): boolean => storeId === undefined;
const isMemory = ({ standing }: Entry): boolean => standing !== "bookkeeping";

function namesIds({ text }: Entry): boolean {
  const markers = text.includes("#") && takeApart(text).markers;
  return markers && ID_MARKERS.some((kind) => markers[kind].length > 0);
}

export class Plan {
  readonly wanted: Entry[];
  readonly missing: Entry[];
  /** The missing entries as they would be written if nobody else wrote meanwhile. */
  readonly drafts: Entry[];
  /** What the owner can have: unwanted, or stored in another form and not withdrawn there. */
  readonly leftOut: Entry[];
  private readonly matcher: Matcher;
  /** The entries that a text of the file names. A line that was split is several. */
  private readonly targets = new Map<number | undefined, Entry[]>();
  /** Why `#N` cannot be taken as the file's Nth memory, if it cannot. */
  private readonly whyNoIds?: string;
  /** Memories before this id have been compared with the file, or came from it. */
  private seen: number;

  constructor(
    entries: Entry[],
    readonly view: View,
    private readonly reading: Reading,
  ) {
    this.wanted = entries.filter(isWanted);
    this.matcher = new Matcher([...this.wanted, ...entries.filter((entry) => !isWanted(entry))]);
    this.matcher.match(view, 0);
    this.seen = view.count;
    const unsure = entries.filter((entry) => isMissing(entry) && isMemory(entry) && !entry.wish);
    const newestOther = this.matcher.matchWords(view, unsure);
    this.leftOut = entries.filter((entry) => {
      if (entry.row.twin === undefined) return isMissing(entry) && !isWanted(entry);
      return !view.standings.withdrawn.has(entry.row.twin);
    });
    const named = new Set(entries.flatMap(({ text }) => text.match(/(?<=#)\d+/g) ?? []));
    for (const entry of this.wanted) {
      if (named.has(String(entry.fileId))) addTo(this.targets, entry.fileId, entry);
    }
    if (reading.naming === "positions") this.whyNoIds = this.checkPositions();
    this.drafts = this.place(this.wanted, view);
    this.missing = this.wanted.filter(({ storeId = Infinity }) => storeId >= view.count);
    for (const entry of this.missing) this.checkMentions(entry);
    for (const entry of this.missing) entry.storeId = undefined;
    if (!reading.rules.allowOlder) this.checkOlder(newestOther);
  }

  /** What to append now, under the lock. Another import may have written some of it. */
  take(batch: Entry[], view: View): Entry[] {
    if (view.generation !== this.view.generation) throw new Refusal("The log was rewritten.");
    this.matcher.match(view, this.seen);
    const drafts = this.place(batch, view);
    this.seen = view.count + drafts.length;
    return drafts;
  }

  private place(entries: Entry[], view: View): Entry[] {
    const drafts: Entry[] = [];
    for (const entry of entries.filter(isMissing)) {
      entry.storeId = this.findBookkeeping(entry);
      if (!isMissing(entry)) continue;
      entry.storeId = view.count + drafts.length;
      this.checkMarkers(entry);
      for (const text of this.rewrite(entry))
        drafts.push(text === entry.text ? entry : { ...entry, text });
    }
    return drafts;
  }

  /** A withdrawal or a label says nothing but its ids, so it is looked up once they are mapped. */
  private findBookkeeping(entry: Entry): number | undefined {
    if (isMemory(entry)) return undefined;
    const { bookkeeping } = this.matcher;
    const ids = this.rewrite(entry).map((text) =>
      bookkeeping.get(`${entry.date} ${text}`)?.shift(),
    );
    return ids.includes(undefined) ? undefined : ids[0];
  }

  /** Without its withdrawal a text would come back, so that stops the import. */
  private checkMarkers(entry: Entry): void {
    if (!namesIds(entry)) return;
    const { markers } = takeApart(entry.text);
    const { line } = entry.row;
    const why = this.whyNoIds ?? "no such memory comes before it";
    for (const kind of ID_MARKERS) {
      for (const named of markers[kind].filter((id) => this.storeIdsOf(id, entry).length === 0)) {
        const lost = `"${kind} #${named}" left out: ${why}`;
        if (kind === "replaces" || kind === "labels") this.reading.warn(line, lost);
        else this.reading.problem(line, `${lost}. Import a whole jsonl or csv export instead`);
      }
    }
  }

  /** What to store for an entry. With longer ids, a withdrawal or a label may take several records. */
  private rewrite(entry: Entry): string[] {
    if (!namesIds(entry)) return [entry.text];
    const { markers: given, words } = takeApart(entry.text);
    const markers = { ...given };
    for (const kind of ID_MARKERS)
      markers[kind] = given[kind].flatMap((named) => this.storeIdsOf(named, entry));
    if (ID_MARKERS.every((kind) => markers[kind].join() === given[kind].join()))
      return [entry.text];
    const kind = BOOKKEEPING.find((one) => given[one].length > 0);
    if (kind) return putTogetherForIds(kind, markers[kind], { markers, words });
    return [putTogether({ markers, words })];
  }

  private storeIdsOf(named: number, { fileId = Infinity, storeId = fileId }: Entry): number[] {
    const { naming } = this.reading;
    // A marker that points ahead has no effect, and keeps having none at the same id.
    const isAhead = naming === "keys" ? named === fileId : named >= fileId;
    if (isAhead) return naming === "numbers" && storeId === fileId ? [named] : [];
    if (this.whyNoIds) return [];
    return (this.targets.get(named) ?? []).flatMap((target) => target.storeId ?? []);
  }

  /** Words are never rewritten: "#4" may as well be a flat's number. Needs every entry placed. */
  private checkMentions({ row, text, standing }: Entry): void {
    if (standing === "withdrawn" || !text.includes("#")) return;
    for (const [, named] of takeApart(text).words.matchAll(MENTION)) {
      const now = this.targets.get(Number(named))?.[0]?.storeId;
      const message = `the text mentions #${named}, and stays so; if that means the file's memory, it is #${now} here`;
      if (now !== undefined && now !== Number(named)) this.reading.warn(row.line, message);
    }
  }

  private checkPositions(): string | undefined {
    const { markers } = this.reading.rules;
    const start = this.wanted.slice(0, this.view.count);
    if (start.some((entry, id) => entry.storeId !== id && isMemory(entry))) {
      return "the file has no ids and the store has other memories, so it could mean either's";
    }
    const marked = this.wanted.slice(this.view.count).find(namesIds);
    if (marked && !markers) this.reading.problem(marked.row.line, NO_IDS, "markers");
    return markers === "drop" ? "the file has no ids" : undefined;
  }

  /** Finds the first missing entry that would land after a newer memory. */
  private checkOlder(newestOther: string): void {
    let newest = newestOther;
    let first: { line: number; noted: string; newest: string } | undefined;
    for (const { noted, storeId, row } of this.wanted.toReversed()) {
      if (!noted || noted > this.reading.rules.today) continue;
      if (storeId !== undefined && noted > newest) newest = noted;
      if (storeId === undefined && noted < newest) first = { line: row.line, noted, newest };
    }
    if (!first) return;
    const message = `${first.noted} is older than a stored memory of ${first.newest}, and a later line reads as a correction of earlier ones`;
    this.reading.problem(first.line, message, "allowOlder");
  }
}
