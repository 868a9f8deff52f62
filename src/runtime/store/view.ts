import type { Topic } from "../../../schema/topics.js";
import type { Block } from "../../../schema/values.js";
import type { BookkeepingCopyRecord, SealRecord } from "../../generated/records.js";
import { Refusal } from "../errors.js";
import { Recent } from "../maps.js";
import { blockAt, endOf, indexOf, levelSizes } from "./blocks.js";
import type { Fault } from "./faults.js";
import type { StoreFiles } from "./files.js";
import { blankMemory, memoryLine, type Summary } from "./lines.js";
import type { LogFacts } from "./log-index.js";
import {
  dueDate,
  type Entry,
  type Memory,
  NO_DATE,
  readEntry,
  safeToShow,
  visible,
} from "./log/memory.js";
import { fitWriter } from "./log/seals.js";
import type { Tail } from "./log/tails.js";
import type { Unfinished } from "./log/unfinished.js";
import { type CurrentIds, Present } from "./markers/current-ids.js";
import { Standings, type Viewpoint } from "./markers/standings.js";
import { cover } from "./tree/cover.js";
import { sourceHashes } from "./tree/kept.js";
import { matchingSeal, type Sealed, withdrawnWhenWritten } from "./tree/level.js";
import type { LevelState } from "./tree/level-state.js";
import { findMoved } from "./tree/moved.js";
import { countPending, readyBlocks } from "./tree/pending.js";

export type { Memory, Summary };

/** What the store mends by itself, before the next write. */
interface Chores {
  unfinished: Unfinished | undefined;
  tails: Tail[];
  uncopied: BookkeepingCopyRecord[];
  levels: LevelState[];
}

/** What one look at the files has found. */
interface Findings {
  files: StoreFiles;
  facts: LogFacts;
  generation: number;
  count: number;
  sealed: number;
  fault: Fault | undefined;
  chores: Chores;
  isTreeBusy?: boolean;
}

/** Another process shortened a file after the view was taken, or its tree is being changed. */
export class StaleView extends Refusal {
  constructor() {
    super("The memory changed during this call. Try again.");
  }
}

const DAMAGED = "(damaged record: the owner should run `apocrypha verify`)";
const NO_SUMMARIES = "This connection is limited to some topics, and sees no summary.";
/** Other days, snapshots and topics that a view keeps ready. */
const VARIANTS_KEPT = 8;

function whole<Item>(items: Item[], count: number): Item[] {
  if (items.length < count) throw new StaleView();
  return items;
}

/**
 * The store at one moment, for one reader. Every memory and summary is handed out here, with only
 * the text that this reader may see, so that no caller can leak one by forgetting to ask.
 */
export class View {
  /** How many memories there are, which is also the next id. */
  readonly count: number;
  readonly today: string;
  /** The topics that it is limited to, if it is. */
  readonly topics: readonly Topic[] | undefined;
  /** Within one process, equal generations mean that the log has only been appended to. */
  readonly generation: number;
  readonly sealed: number;
  readonly fault: Fault | undefined;
  readonly isTreeBusy: boolean;
  readonly damaged: readonly number[];
  readonly standings: Standings;
  // These two are for the store's own modules only.
  readonly files: StoreFiles;
  readonly chores: Chores;
  private readonly variants = new Recent<View>(VARIANTS_KEPT);
  private readonly movedStarts = new Map<number, Set<number>>();
  private current?: CurrentIds;

  constructor(
    private readonly findings: Findings,
    private readonly viewpoint: Viewpoint,
  ) {
    this.count = viewpoint.count;
    this.today = viewpoint.day;
    this.topics = viewpoint.topics;
    this.generation = findings.generation;
    this.sealed = findings.sealed;
    this.fault = findings.fault;
    this.isTreeBusy = findings.isTreeBusy === true;
    this.damaged = findings.facts.damaged;
    this.standings = new Standings(findings.facts.markers, viewpoint);
    this.files = findings.files;
    this.chores = findings.chores;
  }

  get present(): Present {
    const { current, viewpoint, findings } = this;
    this.current = current?.canReach(viewpoint) ? current : findings.facts.currentIds(viewpoint);
    return new Present(this.current.advanceTo(this.count), this.standings);
  }

  /** The latest date on which a memory was noted. */
  get lastNoted(): string {
    return this.findings.facts.markers.lastNoted || this.today;
  }

  /** What was current on that day, or will be. */
  on(day: string): View {
    return this.variant({ day, isLookingBack: true });
  }

  /** As if the log ended after `count` memories, but for later withdrawals and labels. */
  upTo(count: number, day = this.today): View {
    return count === this.count && day === this.today ? this : this.variant({ count, day });
  }

  /** For use while summaries are being moved. Asking it about the tree throws `StaleView`. */
  withoutTree(): View {
    return new View({ ...this.findings, isTreeBusy: true }, this.viewpoint);
  }

  /** It can only narrow: a view that is limited already stays within its own topics. */
  limitedTo(topics: readonly Topic[] | undefined): View {
    if (!topics) return this;
    return this.variant({ topics: topics.filter((one) => this.topics?.includes(one) ?? true) });
  }

  /** The stored text, also of withdrawn memories: never for an assistant. Undefined if damaged. */
  originals(first: number, count: number): (Entry | undefined)[] {
    const records = whole(this.files.log.records(first, count), count);
    return records.map((record, offset) =>
      this.standings.isHidden(first + offset) ? undefined : readEntry(record, first + offset),
    );
  }

  /** To compare with, never to show: a memory's words, or all that is left of a damaged one. */
  storedWords(id: number): string {
    return this.originals(id, 1)[0]?.words ?? this.files.log.read(id).toString();
  }

  memories(first: number, count: number): Memory[] {
    return this.originals(first, count).map((entry, offset) =>
      this.memoryFrom(first + offset, entry),
    );
  }

  memory(id: number): Memory {
    return this.memories(id, 1)[0] as Memory;
  }

  /** One for each id: undefined where the seal is missing or damaged. */
  seals(first: number, count: number): (SealRecord | undefined)[] {
    const seals = this.files.seals.values(first, count);
    return Array.from({ length: count }, (_, offset) => seals[offset]);
  }

  wasWrittenBy(id: number, writer: string): boolean {
    return this.files.seals.at(id)?.writer === fitWriter(writer);
  }

  /** How many blocks of this size have a summary. */
  summarised(size: number): number {
    if (this.fault && this.fault.stops !== "writes") throw this.fault;
    if (this.isTreeBusy) throw new StaleView();
    const found = this.chores.levels.find(({ level }) => level.size === size);
    return Math.min(found?.state.count ?? 0, Math.floor(this.findings.count / size));
  }

  /** Whether the block is settled. A kept summary does not count until it is back. */
  hasSummary(block: Block): boolean {
    return indexOf(block) < this.summarised(block.size);
  }

  /** The summaries of `count` neighbouring blocks, which must all be settled. */
  summaries(first: Block, count: number): Summary[] {
    if (this.topics) throw new Refusal(NO_SUMMARIES);
    const summaries = this.files.level(first.size).read(indexOf(first), count);
    return whole(summaries, count).map((stored, offset) =>
      this.summaryFrom(blockAt(first.size, indexOf(first) + offset), stored),
    );
  }

  /** The block's summary, also while it is kept aside, or undefined if it has none. */
  summary(block: Block): Summary | undefined {
    if (this.topics) return undefined;
    if (this.hasSummary(block)) return this.summaries(block, 1)[0];
    if (endOf(block) > this.count) return undefined;
    const [kept] = this.files.level(block.size).readKept(indexOf(block));
    return kept?.text === undefined ? undefined : this.summaryFrom(block, kept);
  }

  /** Changes whenever what the block would be compressed from does. */
  sourcesOf(block: Block): string {
    return `${sourceHashes(this.files, block, 1).join()}-${this.standings.withdrawnChecksum(block)}`;
  }

  /** Among the first `count` memories, the block to settle next: smallest first, then oldest. */
  firstPending(count = this.count): Block | undefined {
    if (this.topics) return undefined;
    const size = levelSizes(count).find((one) => this.summarised(one) < Math.floor(count / one));
    return size === undefined ? undefined : blockAt(size, this.summarised(size));
  }

  /** Compressions that an assistant has to do. */
  countPending(): number {
    return countPending(this);
  }

  /** Pending blocks in order, as far as their sources exist. */
  readyBlocks(): Iterable<Block> {
    return readyBlocks(this);
  }

  /** The ranges that wake shows, oldest first. */
  cover(): Block[] {
    return cover(this.count);
  }

  /** Refuses while there is damage that only the owner can settle. */
  requireSound(): void {
    if (this.fault) throw this.fault;
  }

  private variant(changes: Partial<Viewpoint>): View {
    const key = JSON.stringify(changes);
    const view =
      this.variants.get(key) ?? new View(this.findings, { ...this.viewpoint, ...changes });
    this.variants.set(key, view);
    return view;
  }

  private memoryFrom(id: number, entry: Entry | undefined): Memory {
    const { standings } = this;
    const { markers: index } = this.findings.facts;
    const standing = standings.standingOf(id);
    if (standing === "hidden") return blankMemory(id, standing);
    if (!entry) return blankMemory(id, "damaged", NO_DATE, DAMAGED);
    const replacedBy = standings.replacedBy(id);
    const topic = standings.topicOf(id);
    if (standing === "withdrawn") {
      const blank = blankMemory(id, standing, entry.date);
      const markers = { ...blank.markers, replaces: entry.markers.replaces };
      return { ...blank, markers, topic, replacedBy };
    }
    const isCurrent = standing === "current";
    const isPast = standings.isPast(id);
    const due = isCurrent && !isPast ? dueDate(entry.markers, this.today) : undefined;
    const memory = {
      standing,
      // Not first: V8 is several times slower to add properties to a bare copy.
      ...safeToShow(entry),
      day: standings.dayOf(id),
      topic,
      isPast,
      isPinned: entry.markers.pin && !isPast,
      replacedBy,
      changes: isCurrent ? standings.nextChange(id) : undefined,
      isCorrectionWithdrawn: isCurrent && standings.isCorrectionWithdrawn(id),
      firstNoted: index.firstNoted.get(id),
      isNotYet: isCurrent && !standings.hasBegun(id),
      due,
      hasPassed: due !== undefined && due < this.today,
    };
    return Object.assign(memory, { line: memoryLine(memory) });
  }

  /** The chores drop untrusted summaries. This withholds one that they could not drop. */
  private summaryFrom(block: Block, stored: Sealed): Summary {
    const { withdrawals, noted } = this.findings.facts.markers;
    const withdrawn = withdrawals.checksumOf(block);
    const isClean = withdrawn === 0 || withdrawn === withdrawnWhenWritten(stored);
    const isTrusted = isClean && !this.isMoved(block, stored);
    return {
      block,
      firstDate: noted[block.start] ?? NO_DATE,
      lastDate: noted[endOf(block) - 1] ?? NO_DATE,
      text: isTrusted && stored.text !== undefined ? visible(stored.text) : undefined,
      isOutdated: this.standings.isOutdated(block),
    };
  }

  private isMoved({ start, size }: Block, stored: Sealed): boolean {
    if (!stored.seal || stored.text === undefined || matchingSeal(stored)) return false;
    const moved =
      this.movedStarts.get(size) ??
      new Set(findMoved(this.files.level(size), this.count).map(({ block }) => block.start));
    this.movedStarts.set(size, moved);
    return moved.has(start);
  }
}
