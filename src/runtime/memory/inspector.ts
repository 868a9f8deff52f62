import { type FileState, isSameState, type RecordFile } from "../disk/record-file.js";
import { NEWLINE } from "../wire.js";
import { levelSizes } from "./blocks.js";
import {
  bareTail,
  type Fault,
  memoriesMissing,
  misaligned,
  renumbered,
  tailAfterDamage,
} from "./faults.js";
import type { StoreFiles } from "./files.js";
import { LogIndex } from "./log-index.js";
import { checksumOf, readSeals } from "./seals.js";
import { readLevelTail, readLogTail, type Tail } from "./tails.js";
import { View } from "./view.js";

interface Level {
  state: FileState;
  tail?: Tail;
  fault?: Fault;
}

type SizedLevel = Level & { size: number };

/** A file changed this recently could change again with the same size and time stamp. */
const CLOCK_TICK_MILLISECONDS = 25;

/** Any shift shows at the end of the file: in its tail, or in its last whole record. */
export function examineLevel(file: RecordFile, state: FileState): Level {
  const tail = readLevelTail(file, state);
  const last = state.count > 0 ? file.read(state.count - 1) : undefined;
  const lineEnd = last?.indexOf(NEWLINE) ?? -1;
  const isFramed = !last || lineEnd === file.width - 1;
  const isShifted = tail ? tail.verdict === "edited" || !isFramed : !isFramed && lineEnd >= 0;
  return isShifted ? { state, fault: misaligned(file, 0) } : { state, tail };
}

/** Looks at the files as they are now and judges them. It changes nothing. */
export class Inspector {
  private readonly index: LogIndex;
  private readonly levels = new Map<number, SizedLevel>();
  private last?: { states: FileState[]; view: View };

  constructor(private readonly files: StoreFiles) {
    this.index = new LogIndex(files.log);
  }

  catchUp(): Promise<void> {
    return this.index.follow(() => undefined);
  }

  view(): Promise<View> {
    return this.index.follow(() => this.current());
  }

  /** Gives the same view for as long as no file changes, so callers can cache by it. */
  private current(): View {
    const { state } = this.index;
    // One size more than the log needs, to notice a tree that is ahead of it.
    const levels = levelSizes(Math.max(1, state.count) * 2).map((size) => this.level(size));
    const seals = this.files.seals.stat();
    const states = [state, seals, ...levels.map((level) => level.state)];
    const { last } = this;
    if (last?.states.every((one, index) => isSameState(one, states[index] ?? seals)))
      return last.view;
    const view = this.judge(levels, seals.count);
    const isAtRest = states.every(({ changed }) => changed < Date.now() - CLOCK_TICK_MILLISECONDS);
    this.last = isAtRest ? { states, view } : undefined;
    return view;
  }

  private judge(levels: SizedLevel[], sealed: number): View {
    const { files } = this;
    const { facts, state, generation } = this.index;
    const { count } = state;
    const tail = readLogTail(files, state);
    const held = tail?.verdict === "whole" ? count + 1 : count;
    const isAhead =
      levels.some((level) => level.state.count * level.size > held) ||
      this.hasSealsPast(held, sealed);
    const fault =
      this.shiftFault(tail) ??
      levels.find((level) => level.fault)?.fault ??
      this.tailFault(tail) ??
      (isAhead ? this.aheadFault() : undefined);
    const summaries = new Map(
      levels.map(({ size, state }) => [size, Math.min(state.count, Math.floor(count / size))]),
    );
    const tails = [tail, ...levels.map((level) => level.tail)].filter((one) => one !== undefined);
    return new View(files, facts, { count, generation, sealed, summaries, fault, tails });
  }

  private level(size: number): SizedLevel {
    const file = this.files.level(size);
    const state = file.stat();
    const known = this.levels.get(size);
    if (known && isSameState(known.state, state)) return known;
    const level = { size, ...examineLevel(file, state) };
    this.levels.set(size, level);
    return level;
  }

  private shiftFault(tail: Tail | undefined): Fault | undefined {
    const { shift, damaged, lastMisnumbered, count } = this.index.facts;
    if (shift === "offGrid" || tail?.verdict === "edited") {
      return misaligned(this.files.log, damaged[0] ?? count);
    }
    const holdsNextId = lastMisnumbered?.position === count - 1 && lastMisnumbered.claims === count;
    return shift || holdsNextId ? renumbered(damaged[0] ?? count) : undefined;
  }

  private tailFault(tail: Tail | undefined): Fault | undefined {
    if (tail && this.index.facts.damaged.length > 0) return tailAfterDamage();
    return tail?.verdict === "bare" ? bareTail(tail.position) : undefined;
  }

  /** Only a readable seal counts: a seals file that merely grew must not block the store. */
  private hasSealsPast(count: number, sealed: number): boolean {
    if (sealed <= count) return false;
    return [count, sealed - 1].some((id) => readSeals(this.files, id, 1)[0]);
  }

  /** Summaries within the log still hold, unless it is another log and not just an older one. */
  private aheadFault(): Fault {
    const { state, facts } = this.index;
    if (state.count === 0) return memoriesMissing(state.exists ? 0 : undefined, "everything");
    const [seal] = readSeals(this.files, state.count - 1, 1);
    const isAnotherLog = seal && seal.checksum !== checksumOf(facts.lastRecord);
    return memoriesMissing(state.count, isAnotherLog ? "summaries" : "writes");
  }
}
