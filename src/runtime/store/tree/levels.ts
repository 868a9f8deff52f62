import type { Block } from "../../../../schema/values.js";
import { type FileState, isAtRest, isSameState, type RecordFile } from "../../disk/record-file.js";
import { NEWLINE } from "../../wire.js";
import { type Fault, misaligned } from "../faults.js";
import type { StoreFiles } from "../files.js";
import type { Withdrawals } from "../markers/withdrawals.js";
import { readLevelTail, type Tail } from "../log/tails.js";
import { endsUnlikeSeals, findUntrusted } from "./untrusted.js";

interface Framing {
  tail?: Tail;
  fault?: Fault;
}

/** What a look at one file of the tree has found. */
export interface Level extends Framing {
  size: number;
  state: FileState;
  isChanged: boolean;
  isUnsealed: boolean;
  untrusted: Block[];
}

/** Any shift shows at the end of the file: in its tail, or in its last whole record. */
export function examineLevel(file: RecordFile, state: FileState): Framing {
  const tail = readLevelTail(file, state);
  const last = state.count > 0 ? file.read(state.count - 1) : undefined;
  const lineEnd = last?.indexOf(NEWLINE) ?? -1;
  const isFramed = !last || lineEnd === file.width - 1;
  const isShifted = tail ? tail.verdict === "edited" || !isFramed : !isFramed && lineEnd >= 0;
  return isShifted ? { fault: misaligned(file, 0) } : { tail };
}

export function isInOrder({ isChanged, isUnsealed, untrusted }: Level): boolean {
  return !isChanged && !isUnsealed && untrusted.length === 0;
}

interface Known {
  level: Level;
  withdrawals: Withdrawals;
  /** How many of their changes had been looked at. */
  changes: number;
  /** Another program may still have been writing when it was looked at. */
  needsSecondLook: boolean;
}

/** Remembers each level, so that a call looks only at what has changed since the last. */
export class Levels {
  private readonly known = new Map<number, Known>();

  constructor(private readonly files: StoreFiles) {}

  /** `isOwnChange` says that this process has held the lock since the last look. */
  look(size: number, withdrawals: Withdrawals, isOwnChange = false): Level {
    const { files } = this;
    const state = files.level(size).stat();
    const known = this.known.get(size);
    const isSame = known !== undefined && isSameState(known.level.state, state);
    const isSecondLook = known?.needsSecondLook === true && isAtRest(state);
    const base =
      known?.withdrawals === withdrawals && (isSame || isOwnChange) && !isSecondLook
        ? known
        : undefined;
    const changes = withdrawals.changes.length;
    if (isSame && base?.changes === changes && isInOrder(base.level)) return base.level;
    const suspects = [
      ...(base?.level.untrusted.map(({ start }) => start) ?? []),
      ...withdrawals.changes.slice(base?.changes),
    ];
    const sealed = Math.min(state.count, files.treeSeals(size).stat().count);
    const level: Level = {
      size,
      state,
      ...examineLevel(files.level(size), state),
      isChanged: endsUnlikeSeals(files, size, sealed),
      isUnsealed: sealed < state.count,
      untrusted: findUntrusted(files, withdrawals, { size, summarised: state.count }, suspects),
    };
    const needsSecondLook = base?.needsSecondLook ?? !isAtRest(state);
    this.known.set(size, { level, withdrawals, changes, needsSecondLook });
    return level;
  }
}
