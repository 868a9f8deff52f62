// Makes a view from the files as they are now, and changes nothing. Of several faults it names the
// one that explains the others: a shifted log, then a shifted level, then seals or summaries that
// are ahead of the log or of another log, and last a doubtful tail. What the store can mend by itself
// is no fault, and goes into the view's chores.
import { type FileState, isAtRest, isSameState } from "../disk/record-file.js";
import { levelSizes } from "./blocks.js";
import {
  anotherLog,
  bareTail,
  type Fault,
  memoriesMissing,
  misaligned,
  renumbered,
  tailAfterDamage,
} from "./faults.js";
import type { StoreFiles } from "./files.js";
import { isInOrder, type Level, Levels } from "./tree/levels.js";
import { type LogFacts, LogIndex } from "./log-index.js";
import { endsInChanges, hasSealsPast } from "./log/seals.js";
import { readLogTail, type Tail } from "./log/tails.js";
import { findUnfinished } from "./log/unfinished.js";
import { type Chores, View } from "./view.js";

export class CurrentView {
  /** This process is in the middle of a change of its own. */
  isChanging = false;
  private readonly index: LogIndex;
  private readonly levels: Levels;
  private last?: { states: FileState[]; facts: LogFacts; view: View };

  constructor(
    private readonly files: StoreFiles,
    private readonly today: () => string,
  ) {
    this.index = new LogIndex(files);
    this.levels = new Levels(files);
  }

  catchUp(): Promise<void> {
    return this.index.follow(() => undefined);
  }

  /** Says that the growth to this many memories is this process's own. */
  expect(count: number): void {
    this.index.ownBytes = count * this.files.log.width;
  }

  view(): Promise<View> {
    return this.index.follow(() => this.current());
  }

  /**
   * Makes a change under the lock, and gives the view after it. A reader that looks meanwhile must
   * not take it for another program's, after which every withdrawal would be checked again.
   */
  async afterOwn(change: () => Promise<void>): Promise<View> {
    this.isChanging = true;
    try {
      await change();
      return await this.view();
    } finally {
      this.isChanging = false;
    }
  }

  /** Gives the same view for as long as no file changes, so callers can cache by it. */
  private current(): View {
    const { state, facts } = this.index;
    // One size more than the log needs, to notice a tree that is ahead of it.
    const levels = levelSizes(Math.max(1, state.count) * 2).map((size) =>
      this.levels.look(size, facts.markers.withdrawals, this.isChanging),
    );
    const seals = this.files.seals.stat();
    const states = [state, seals, ...levels.map((level) => level.state)];
    const { last } = this;
    const isSame = (one: FileState, index: number): boolean =>
      isSameState(one, states[index] ?? seals);
    const today = this.today();
    if (last?.facts === facts && last.view.today === today && last.states.every(isSame))
      return last.view;
    const view = this.judge(levels, seals, today);
    this.last =
      states.every(isAtRest) && levels.every(isInOrder) && !view.chores.unfinished
        ? { states, facts, view }
        : undefined;
    return view;
  }

  private judge(levels: Level[], seals: FileState, today: string): View {
    const sealed = seals.count;
    const { files } = this;
    const { facts, state, generation } = this.index;
    const { count } = state;
    const unfinished = findUnfinished(files, state.bytes);
    const tail = unfinished?.rest.length ? undefined : readLogTail(files, state);
    const mayBeWhole = tail?.verdict === "whole" || tail?.verdict === "bare";
    const isAhead =
      levels.some((level) => level.state.count * level.size > count + Number(mayBeWhole)) ||
      hasSealsPast(files, seals, count + Number(tail?.verdict === "whole"));
    const fault =
      this.shiftFault(tail, sealed) ??
      levels.find((level) => level.fault)?.fault ??
      (isAhead ? this.aheadFault() : this.anotherLogFault(sealed)) ??
      this.tailFault(tail);
    const summaries = new Map(
      levels.map(({ size, state }) => [size, Math.min(state.count, Math.floor(count / size))]),
    );
    const chores: Chores = {
      unfinished,
      uncopied: facts.uncopied,
      tails: [tail, ...levels.map((level) => level.tail)].filter((one) => one !== undefined),
      changedLevels: levels.filter((level) => level.isChanged).map(({ size }) => size),
      untrusted: levels.flatMap((level) => level.untrusted),
      unsealedLevels: levels.filter((level) => level.isUnsealed).map(({ size }) => size),
    };
    const findings = { files, facts, generation, sealed, summaries, fault, chores };
    return new View(findings, { count, day: today });
  }

  private shiftFault(tail: Tail | undefined, sealed: number): Fault | undefined {
    const { shift, damaged, lastMisnumbered, count } = this.index.facts;
    if (shift === "offGrid" || tail?.verdict === "edited") {
      return misaligned(this.files.log, damaged[0] ?? count);
    }
    if (shift) return renumbered(damaged[0] ?? count, "everything");
    // A mistyped last id and a deleted line before it look alike, unless the seals count the lines.
    const holdsNextId = lastMisnumbered?.position === count - 1 && lastMisnumbered.claims === count;
    return holdsNextId && sealed !== count ? renumbered(count - 1, "writes") : undefined;
  }

  private tailFault(tail: Tail | undefined): Fault | undefined {
    if (tail && this.index.facts.damaged.length > 0) return tailAfterDamage();
    return tail?.verdict === "bare" ? bareTail(tail.position) : undefined;
  }

  /** Summaries within the log still hold, unless it is another log and not just an older one. */
  private aheadFault(): Fault {
    const { count, exists } = this.index.state;
    if (count === 0) return memoriesMissing(exists ? 0 : undefined, "everything");
    return memoriesMissing(count, endsInChanges(this.files, count, 1) ? "summaries" : "writes");
  }

  private anotherLogFault(sealed: number): Fault | undefined {
    const { facts } = this.index;
    facts.matchesSeals ||= !endsInChanges(this.files, Math.min(facts.count, sealed));
    return facts.matchesSeals ? undefined : anotherLog();
  }
}
