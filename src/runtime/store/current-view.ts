import { type FileState, isAtRest, isSameState } from "../disk/record-file.js";
import { levelSizes } from "./blocks.js";
import { findFault } from "./faults.js";
import type { StoreFiles } from "./files.js";
import { readTail } from "./log/tails.js";
import { findUnfinished } from "./log/unfinished.js";
import { type LogFacts, LogIndex } from "./log-index.js";
import { isInOrder, type LevelState, lookAt } from "./tree/level-state.js";
import { View } from "./view.js";

/** Makes a view from the files as they are now, and changes nothing. */
export class CurrentView {
  /**
   * This process is in the middle of a change of its own. A reader that looks meanwhile must not
   * take it for another program's, after which every withdrawal would be checked again.
   */
  isChanging = false;
  readonly index: LogIndex;
  private levels: LevelState[] = [];
  private last?: { states: FileState[]; facts: LogFacts; view: View };

  constructor(
    private readonly files: StoreFiles,
    private readonly today: () => string,
  ) {
    this.index = new LogIndex(files);
  }

  view(): Promise<View> {
    return this.index.follow(() => this.current());
  }

  /** Gives the same view for as long as no file changes, so callers can cache by it. */
  private current(): View {
    const { files, last } = this;
    const { state, facts } = this.index;
    // One size more than the log needs, to notice a tree that is ahead of it.
    this.levels = levelSizes(Math.max(1, state.count) * 2).map((size, index) =>
      lookAt(files.level(size), facts.markers.withdrawals, this.levels[index], this.isChanging),
    );
    const seals = files.seals.stat();
    const states = [state, seals, ...this.levels.map((level) => level.state)];
    const today = this.today();
    const isSame =
      last?.facts === facts && states.every((one, at) => isSameState(one, last.states[at]));
    if (isSame && last.view.today === today) return last.view;
    const view = this.judge(seals, today);
    const isSettled = states.every(isAtRest) && this.levels.every(isInOrder);
    this.last = isSettled && !view.chores.unfinished ? { states, facts, view } : undefined;
    return view;
  }

  private judge(seals: FileState, day: string): View {
    const { files, levels } = this;
    const { facts, state, generation } = this.index;
    const unfinished = findUnfinished(files, state.bytes);
    const tail = unfinished?.rest.length ? undefined : readTail(files.log, state, files.seals);
    const fault = findFault(this.index, tail, seals, levels);
    const tails = [tail, ...levels.map((level) => level.tail)].filter((one) => one !== undefined);
    const chores = { unfinished, tails, uncopied: facts.uncopied, levels };
    const { count } = state;
    const findings = { files, facts, generation, count, sealed: seals.count, fault, chores };
    return new View(findings, { count, day });
  }
}
