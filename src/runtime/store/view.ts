import type { Block } from "../../../schema/values.js";
import type { SealRecord } from "../../generated/records.js";
import { CHUNK_RECORDS } from "../disk/record-file.js";
import { Refusal } from "../errors.js";
import { blockAt, endOf, indexOf, levelSizes } from "./blocks.js";
import { type Fault, FaultRefusal } from "./faults.js";
import type { StoreFiles } from "./files.js";
import { readKept, sourceHashes } from "./tree/kept.js";
import type { LogFacts } from "./log-index.js";
import { damagedMemory, type Entry, type Memory, readEntry, shown, visible } from "./log/memory.js";
import { fitWriter, readSeals } from "./log/seals.js";
import type { Standings } from "./markers/standings.js";
import type { Tail } from "./log/tails.js";
import { findMoved, isVouched } from "./tree/untrusted.js";
import { matchingSeal, readSealed, type Sealed } from "./tree/summary-seals.js";
import type { Unfinished } from "./log/unfinished.js";

export type { Memory };

export interface Summary {
  block: Block;
  firstDate: string;
  lastDate: string;
  /** Undefined if the record is damaged, or cannot be trusted. */
  text: string | undefined;
  /** A memory after the block replaces one inside it. */
  isOutdated: boolean;
}

/** What the files need that takes nobody's decision. */
export interface Chores {
  unfinished: Unfinished | undefined;
  tails: Tail[];
  /** The sizes of levels that have changed in a way that their seals do not show. */
  changedLevels: number[];
  unvouched: Block[];
  /** The sizes of levels whose newest summaries have no seal yet. */
  unsealedLevels: number[];
}

interface Findings {
  count: number;
  generation: number;
  sealed: number;
  summaries: Map<number, number>;
  fault: Fault | undefined;
  chores: Chores;
}

/** Another process shortened a file after the view was taken. */
export class StaleView extends Refusal {
  constructor() {
    super("The memory changed during this call. Try again.");
  }
}

const DATES_REMEMBERED = 4_096;

function whole<Item>(items: Item[], count: number): Item[] {
  if (items.length < count) throw new StaleView();
  return items;
}

/** The store at one moment. Reading through it changes nothing. */
export class View {
  /** How many memories there are, which is also the next id. */
  readonly count: number;
  /** Within one process, equal generations mean that the log has only been appended to. */
  readonly generation: number;
  readonly sealed: number;
  readonly fault: Fault | undefined;
  readonly chores: Chores;
  readonly standings: Standings;
  readonly damaged: readonly number[];
  private readonly summaryCounts: Map<number, number>;
  private readonly movedStarts = new Map<number, Set<number>>();

  constructor(
    /** For the store's own modules only. */
    readonly files: StoreFiles,
    private readonly facts: LogFacts,
    findings: Findings,
  ) {
    this.count = findings.count;
    this.generation = findings.generation;
    this.sealed = findings.sealed;
    this.fault = findings.fault;
    this.chores = findings.chores;
    this.summaryCounts = findings.summaries;
    this.standings = facts.standings;
    this.damaged = facts.damaged;
  }

  /** The stored text, also of withdrawn memories: never for an assistant. Undefined if damaged. */
  originals(first: number, count: number): (Entry | undefined)[] {
    const records = whole(this.files.log.records(first, count), count);
    return records.map((record, offset) => readEntry(record, first + offset));
  }

  memories(first: number, count: number): Memory[] {
    return this.originals(first, count).map((entry, offset) => {
      if (!entry) return damagedMemory(first + offset);
      const memory = shown(entry, this.standings.standingOf(entry.id));
      memory.replacedBy = this.standings.replacedBy(entry.id);
      if (memory.standing !== "withdrawn") memory.firstNoted = this.standings.firstNoted(entry);
      return memory;
    });
  }

  memory(id: number): Memory {
    return this.memories(id, 1)[0] as Memory;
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

  wasWrittenBy(id: number, writer: string): boolean {
    return this.seals(id, 1)[0]?.writer === fitWriter(writer);
  }

  /** How many blocks of this size have a summary. */
  summarised(size: number): number {
    if (this.fault && this.fault.stops !== "writes") throw new FaultRefusal(this.fault);
    return this.summaryCounts.get(size) ?? 0;
  }

  /** Whether the block is settled. A kept summary does not count until it is back. */
  hasSummary(block: Block): boolean {
    return indexOf(block) < this.summarised(block.size);
  }

  /** The summaries of `count` neighbouring blocks, which must all be settled. */
  summaries(first: Block, count: number): Summary[] {
    return whole(readSealed(this.files, first, count), count).map((stored, offset) =>
      this.summaryFrom(blockAt(first.size, indexOf(first) + offset), stored),
    );
  }

  /** The block's summary, also while it is kept aside, or undefined if it has none. */
  summary(block: Block): Summary | undefined {
    if (this.hasSummary(block)) return this.summaries(block, 1)[0];
    const [kept] = endOf(block) <= this.count ? readKept(this.files, block, 1) : [];
    return kept?.text === undefined ? undefined : this.summaryFrom(block, kept);
  }

  /** Changes whenever what the block would be compressed from does. */
  sourcesOf(block: Block): string {
    return `${sourceHashes(this.files, block, 1).join()}-${this.standings.withdrawnChecksum(block)}`;
  }

  /** Among the first `count` memories, the block to settle next: smallest first, then oldest. */
  firstPending(count = this.count): Block | undefined {
    const size = levelSizes(count).find((one) => this.summarised(one) < Math.floor(count / one));
    return size === undefined ? undefined : blockAt(size, this.summarised(size));
  }

  /** Tidying drops what is not to be trusted. This holds where it could not, or has not looked. */
  private summaryFrom(block: Block, stored: Sealed): Summary {
    const isClean =
      this.standings.withdrawnChecksum(block) === 0 || isVouched(this.standings, block, stored);
    const isTrusted = isClean && !this.isMoved(block, stored);
    return {
      block,
      firstDate: this.dateOf(block.start),
      lastDate: this.dateOf(endOf(block) - 1),
      text: isTrusted && stored.text !== undefined ? visible(stored.text) : undefined,
      isOutdated: this.standings.isOutdated(block),
    };
  }

  private isMoved({ start, size }: Block, stored: Sealed): boolean {
    if (!stored.seal || stored.text === undefined || matchingSeal(stored)) return false;
    const moved =
      this.movedStarts.get(size) ??
      new Set(findMoved(this.files, size, this.count).map(({ block }) => block.start));
    this.movedStarts.set(size, moved);
    return moved.has(start);
  }

  private dateOf(id: number): string {
    const { dates } = this.facts;
    if (dates.size > DATES_REMEMBERED) dates.clear();
    const date = dates.get(id) ?? this.memory(id).date;
    dates.set(id, date);
    return date;
  }
}
