// One pass over the log finds its markers and its damage; after that only new records are read.
// The pass starts again when the file was replaced, shortened or changed without growing. An edit
// that came with another program's append looks like that append alone, so after such an append a
// new pass follows, after a pause.
import { setImmediate as nextTurn } from "node:timers/promises";
import { crc32 } from "node:zlib";
import { type BookkeepingCopyRecord, memoryCodec } from "../../generated/records.js";
import { type FileState, type RecordFile, SCAN_RECORDS } from "../disk/record-file.js";
import type { StoreFiles } from "./files.js";
import {
  type Copies,
  mayBeWithdrawal,
  originalMarkers,
  readCopies,
} from "./log/bookkeeping-copies.js";
import { type Entry, isBookkeeping, putTogetherForIds, readEntry } from "./log/memory.js";
import { checksumOf } from "./log/seals.js";
import { CurrentIds } from "./markers/current-ids.js";
import { MarkerIndex } from "./markers/marker-index.js";
import type { Viewpoint } from "./markers/standings.js";

const { width } = memoryCodec;
const LATER_HEADER = /\n#\d+ \d{4}-\d\d-\d\d /g;
const LONGEST_HEADER = 30;
/** The pause between passes grows with the log, which keeps them to a small share of the time. */
const RECORDS_PER_MILLISECOND_OF_PAUSE = 20;

type Shift = "offGrid" | "renumbered";

/** Whether a damaged record shows that the records after it are out of place too. */
function shiftAt(log: RecordFile, position: number, record: Buffer): Shift | undefined {
  const memory = memoryCodec.decode(record);
  if (memory) {
    // One wrong id is a slip. Two that count on from each other are not.
    const before = position > 0 ? memoryCodec.decode(log.read(position - 1)) : undefined;
    return before?.id === memory.id - 1 ? "renumbered" : undefined;
  }
  const around = log.readBytes(position * width, width + LONGEST_HEADER).toString("latin1");
  const isOffGrid = [...around.matchAll(LATER_HEADER)].some(({ index }) => index !== width - 1);
  return isOffGrid ? "offGrid" : undefined;
}

/** What one pass over the log has found so far. */
export class LogFacts {
  count = 0;
  checksum = 0;
  lastRecord: Buffer = Buffer.alloc(0);
  readonly markers = new MarkerIndex();
  readonly damaged: number[] = [];
  /** What BOOKKEEPING.txt lacked when these records were read. */
  readonly uncopied: BookkeepingCopyRecord[] = [];
  /** Set once position no longer gives id. The pass stops there. */
  shift?: Shift;
  /** Another program has appended, and may have edited earlier records as well. */
  needsNewPass = false;
  /** The newest sealed records match their seals, so this is the log that was sealed. */
  matchesSeals = false;
  private current?: CurrentIds;
  private copies: Copies = new Map();

  constructor(private readonly files: StoreFiles) {}

  /** Today's is kept and moved on with the log. That of any other viewpoint is worked out afresh. */
  currentIds(viewpoint: Viewpoint): CurrentIds {
    const known = this.current?.canReach(viewpoint) ? this.current : undefined;
    const current = known ?? new CurrentIds(this.markers, viewpoint);
    if (!viewpoint.isLookingBack && viewpoint.count === this.count) this.current = current;
    return current.advanceTo(viewpoint.count);
  }

  /** Takes the bytes that follow the records that it has seen. */
  scan(bytes: Buffer): void {
    if (this.count === 0) this.copies = readCopies(this.files);
    const chunk = bytes.subarray(0, bytes.length - (bytes.length % width));
    if (chunk.length === 0) return;
    const hasWithdrawals = mayBeWithdrawal(chunk);
    for (let offset = 0; offset < chunk.length; offset += width, this.count++) {
      const id = this.count;
      const record = chunk.subarray(offset, offset + width);
      const entry = readEntry(record, id);
      this.markers.add(entry);
      if (!entry) {
        this.damaged.push(id);
        this.shift ??= shiftAt(this.files.log, id, record);
      }
      const isBookkept = this.copies.has(id) || (entry && isBookkeeping(entry.markers));
      if (isBookkept || (hasWithdrawals && mayBeWithdrawal(record))) {
        this.compareWithCopies(id, record, entry);
      }
    }
    this.checksum = crc32(chunk, this.checksum);
    this.lastRecord = Buffer.from(chunk.subarray(-width));
  }

  private compareWithCopies(id: number, record: Buffer, entry: Entry | undefined): void {
    const { markers, uncopied } = this;
    const found = { id, record, isReadable: entry !== undefined };
    const originals = originalMarkers(this.files, this.copies, found);
    for (const original of originals) markers.addBookkeeping(id, original);
    if (originals.length > 0 || !entry) return;
    const { withdraws, labels, topic, past, notpast } = entry.markers;
    // Restatements are named too, since damage to a withdrawn memory would cut their link to it.
    const hidden = withdraws.flatMap((named) => (named < id ? markers.restatements(named) : []));
    const texts = [
      ...putTogetherForIds("withdraws", hidden, { words: "" }),
      ...putTogetherForIds("labels", labels, { markers: { topic, past, notpast }, words: "" }),
    ];
    uncopied.push(...texts.map((text) => ({ id, checksum: checksumOf(record), text })));
  }
}

/** Follows the log, whoever writes it, and starts over when it was not merely appended to. */
export class LogIndex {
  facts: LogFacts;
  state: FileState = { exists: false, bytes: 0, count: 0, inode: 0, changed: 0 };
  /** Rises whenever a memory that was already seen has changed or gone. */
  generation = 0;
  /** The size that this process is about to give the log. */
  ownBytes = 0;
  private nextPassAt = 0;
  private earlierPass?: { count: number; checksum: number };
  private readonly buffer = Buffer.allocUnsafe(SCAN_RECORDS * width);

  constructor(readonly files: StoreFiles) {
    this.facts = new LogFacts(files);
  }

  /** Calls `then` at a moment when the whole log has been read. */
  async follow<Result>(then: () => Result): Promise<Result> {
    while (!this.step()) await nextTurn();
    return then();
  }

  /** Reads at most one chunk, and tells whether that was all. */
  private step(): boolean {
    const state = this.files.log.stat();
    if (state.bytes > Math.max(this.state.bytes, this.ownBytes)) this.facts.needsNewPass = true;
    const isPassDue = this.facts.needsNewPass && performance.now() > this.nextPassAt;
    if (isPassDue || this.wasRewritten(state)) {
      this.nextPassAt = performance.now() + state.count / RECORDS_PER_MILLISECOND_OF_PAUSE;
      this.earlierPass ??= { count: this.facts.count, checksum: this.facts.checksum };
      this.facts = new LogFacts(this.files);
    }
    this.state = state;
    const { facts, earlierPass } = this;
    const end = Math.min(state.count, facts.count + SCAN_RECORDS, earlierPass?.count ?? Infinity);
    if (end > facts.count && !facts.shift) {
      facts.scan(this.files.log.read(facts.count, end - facts.count, this.buffer));
    }
    const isDone = facts.count >= state.count || facts.shift !== undefined;
    if (earlierPass && (isDone || facts.count >= earlierPass.count)) {
      if (facts.checksum !== earlierPass.checksum) this.generation++;
      this.earlierPass = undefined;
    }
    return isDone;
  }

  private wasRewritten(now: FileState): boolean {
    const { state, facts } = this;
    if (now.inode !== state.inode || now.bytes < state.bytes) return true;
    if (now.bytes === state.bytes) return now.changed !== state.changed;
    if (facts.shift) return true;
    return facts.count > 0 && !this.files.log.read(facts.count - 1).equals(facts.lastRecord);
  }
}
