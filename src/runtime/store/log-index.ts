// One pass over the log finds its markers and its damage; after that only new records are read.
// The pass starts again when the file was replaced, shortened or changed without growing. An edit
// that came with another program's append looks like that append alone, so foreign growth puts the
// facts in doubt, and a new pass follows after a pause. A new pass raises `generation` only if its
// checksum, at the length that the last one had reached, differs.
import { isUtf8 } from "node:buffer";
import { setImmediate as nextTurn } from "node:timers/promises";
import { crc32 } from "node:zlib";
import { memoryCodec } from "../../generated/records.js";
import { SCAN_RECORDS, type FileState, type RecordFile } from "../disk/record-file.js";
import { readEntry, takeApart } from "./log/memory.js";
import { Standings } from "./markers/standings.js";

const { width } = memoryCodec;
/** A header, then a text that cannot begin with a marker. */
const PLAIN_START = /#\d+ \d{4}-\d\d-\d\d [^[ \n]/y;
const LATER_HEADER = /\n#\d+ \d{4}-\d\d-\d\d /g;
const LONGEST_HEADER = 30;
/** The pause between passes grows with the log, which keeps them to a small share of the time. */
const RECORDS_PER_MILLISECOND_OF_PAUSE = 20;

/** What one pass over the log has found so far. */
export class LogFacts {
  count = 0;
  checksum = 0;
  lastRecord: Buffer = Buffer.alloc(0);
  readonly standings: Standings;
  readonly damaged: number[] = [];
  /** Dates that wake has looked up; dropped with the rest if the log is rewritten. */
  readonly dates = new Map<number, string>();
  /** Set once position no longer gives id. The pass stops there. */
  shift?: "offGrid" | "renumbered";
  /** The log has grown by another hand, which may have edited earlier records as well. */
  isInDoubt = false;
  /** Its newest sealed records have been found to be the ones that were sealed. */
  isRecognised = false;
  lastMisnumbered?: { position: number; claims: number };

  constructor(log: RecordFile) {
    this.standings = new Standings((id) => readEntry(log.read(id), id));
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

  constructor(private readonly log: RecordFile) {
    this.facts = new LogFacts(log);
  }

  /** Calls `then` at a moment when the whole log has been read. */
  async follow<Result>(then: () => Result): Promise<Result> {
    while (!this.step()) await nextTurn();
    return then();
  }

  /** Reads at most one chunk, and tells whether that was all. */
  private step(): boolean {
    const state = this.log.stat();
    if (state.bytes > Math.max(this.state.bytes, this.ownBytes)) this.facts.isInDoubt = true;
    const isPassDue = this.facts.isInDoubt && performance.now() > this.nextPassAt;
    if (isPassDue || this.wasRewritten(state)) {
      this.nextPassAt = performance.now() + state.count / RECORDS_PER_MILLISECOND_OF_PAUSE;
      this.earlierPass ??= { count: this.facts.count, checksum: this.facts.checksum };
      this.facts = new LogFacts(this.log);
    }
    this.state = state;
    const { facts, earlierPass } = this;
    const end = Math.min(state.count, facts.count + SCAN_RECORDS, earlierPass?.count ?? Infinity);
    if (end > facts.count && !facts.shift) {
      this.scan(this.log.read(facts.count, end - facts.count, this.buffer));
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
    return facts.count > 0 && !this.log.read(facts.count - 1).equals(facts.lastRecord);
  }

  private scan(bytes: Buffer): void {
    const { facts } = this;
    const chunk = bytes.subarray(0, bytes.length - (bytes.length % width));
    if (chunk.length === 0) return;
    // Decoding every record would take seconds at a million, so plainly sound ones are skipped.
    const isClean = isUtf8(chunk) && !chunk.includes(0) && !chunk.includes("\r");
    const text = chunk.toString("latin1");
    for (let offset = 0; offset < chunk.length; offset += width, facts.count++) {
      PLAIN_START.lastIndex = offset;
      const isPlain =
        isClean &&
        text.indexOf("\n", offset) === offset + width - 1 &&
        text.startsWith(`${facts.count} `, offset + 1) &&
        PLAIN_START.test(text);
      if (!isPlain) this.examine(facts.count, chunk.subarray(offset, offset + width));
    }
    facts.checksum = crc32(chunk, facts.checksum);
    facts.lastRecord = Buffer.from(chunk.subarray(-width));
  }

  private examine(position: number, record: Buffer): void {
    const { facts } = this;
    const memory = memoryCodec.decode(record);
    if (memory?.id === position) {
      facts.standings.take(position, takeApart(memory.text).markers);
      return;
    }
    facts.damaged.push(position);
    if (facts.shift) return;
    if (memory) {
      const last = facts.lastMisnumbered;
      if (last?.position === position - 1 && last.claims === memory.id - 1) {
        facts.shift = "renumbered";
      }
      facts.lastMisnumbered = { position, claims: memory.id };
    } else if (this.hasHeaderOffGrid(position)) {
      facts.shift = "offGrid";
    }
  }

  private hasHeaderOffGrid(position: number): boolean {
    const around = this.log.readBytes(position * width, width + LONGEST_HEADER).toString("latin1");
    return [...around.matchAll(LATER_HEADER)].some(({ index }) => index !== width - 1);
  }
}
