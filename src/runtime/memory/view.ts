import type { Block } from "../../../schema/values.js";
import {
  type MemoryRecord,
  memoryCodec,
  type SealRecord,
  summaryCodec,
} from "../../generated/records.js";
import { CHUNK_RECORDS, type RecordFile } from "../disk/record-file.js";
import { Refusal } from "../errors.js";
import { blockAt, endOf, indexOf, levelSizes } from "./blocks.js";
import type { Fault } from "./faults.js";
import type { StoreFiles } from "./files.js";
import type { LogFacts } from "./log-index.js";
import type { Marks } from "./marks.js";
import { readSeals } from "./seals.js";
import type { Tail } from "./tails.js";

export interface Memory extends MemoryRecord {
  /** The date and text then only say so. */
  damaged?: true;
}

export interface Summary {
  block: Block;
  firstDate: string;
  lastDate: string;
  /** Undefined if the record is damaged. */
  text: string | undefined;
}

interface Findings {
  count: number;
  generation: number;
  sealed: number;
  summaries: Map<number, number>;
  fault: Fault | undefined;
  tails: Tail[];
}

/** Another process shortened a file after the view was taken. */
export class StaleView extends Refusal {
  constructor() {
    super("The memory changed during this call. Try again.");
  }
}

const DATES_REMEMBERED = 4_096;

function decodeMemory(record: Buffer, id: number): Memory {
  const memory = memoryCodec.decode(record);
  if (memory?.id === id) return memory;
  const text = "(damaged record: the owner should run `apocrypha verify`)";
  return { id, date: "????-??-??", text, damaged: true };
}

/** The store at one moment. Reading through it changes nothing. */
export class View {
  /** How many memories there are, which is also the next id. */
  readonly count: number;
  /** Within one process, equal generations mean that the log has only been appended to. */
  readonly generation: number;
  readonly sealed: number;
  readonly fault: Fault | undefined;
  readonly tails: Tail[];
  readonly marks: Marks;
  readonly damaged: readonly number[];
  private readonly summaryCounts: Map<number, number>;

  constructor(
    readonly files: StoreFiles,
    private readonly facts: LogFacts,
    findings: Findings,
  ) {
    this.count = findings.count;
    this.generation = findings.generation;
    this.sealed = findings.sealed;
    this.fault = findings.fault;
    this.tails = findings.tails;
    this.summaryCounts = findings.summaries;
    this.marks = facts.marks;
    this.damaged = facts.damaged;
  }

  memories(first: number, count: number): Memory[] {
    return this.records(this.files.log, first, count).map((record, offset) =>
      decodeMemory(record, first + offset),
    );
  }

  memory(id: number): Memory {
    const record = this.files.log.read(id);
    if (record.length < memoryCodec.width) throw new StaleView();
    return decodeMemory(record, id);
  }

  /** Every memory from `first` on, a chunk at a time. */
  *memoryChunks(first = 0): Generator<Memory[]> {
    for (let from = first; from < this.count; from += CHUNK_RECORDS) {
      yield this.memories(from, Math.min(CHUNK_RECORDS, this.count - from));
    }
  }

  seals(first: number, count: number): (SealRecord | undefined)[] {
    return readSeals(this.files, first, count);
  }

  /** How many blocks of this size have a summary. */
  summarised(size: number): number {
    if (this.fault && this.fault.stops !== "writes") throw new Refusal(this.fault.message);
    return this.summaryCounts.get(size) ?? 0;
  }

  hasSummary(block: Block): boolean {
    return indexOf(block) < this.summarised(block.size);
  }

  /** The summaries of `count` neighbouring blocks, which must all have one. */
  summaries(first: Block, count: number): Summary[] {
    const level = this.files.level(first.size);
    return this.records(level, indexOf(first), count).map((record, offset) => {
      const block = blockAt(first.size, indexOf(first) + offset);
      return {
        block,
        firstDate: this.dateOf(block.start),
        lastDate: this.dateOf(endOf(block) - 1),
        text: summaryCodec.decode(record)?.text,
      };
    });
  }

  /** Among the first `count` memories, the block to settle next: smallest first, then oldest. */
  firstPending(count = this.count): Block | undefined {
    const size = levelSizes(count).find((one) => this.summarised(one) < Math.floor(count / one));
    return size === undefined ? undefined : blockAt(size, this.summarised(size));
  }

  private dateOf(id: number): string {
    const { dates } = this.facts;
    if (dates.size > DATES_REMEMBERED) dates.clear();
    const date = dates.get(id) ?? this.memory(id).date;
    dates.set(id, date);
    return date;
  }

  private records(file: RecordFile, first: number, count: number): Buffer[] {
    const records = file.records(first, count);
    if (records.length < count) throw new StaleView();
    return records;
  }
}
