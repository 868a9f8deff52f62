import type { Block } from "../../../../schema/values.js";
import { type FileState, isAtRest, isSameState, type RecordFile } from "../../disk/record-file.js";
import { NEWLINE } from "../../wire.js";
import { type Fault, misaligned } from "../faults.js";
import type { StoreFiles } from "../files.js";
import type { Standings } from "../markers/standings.js";
import { readLevelTail, type Tail } from "../log/tails.js";
import { endsUnlikeSeals, findUnvouched } from "./untrusted.js";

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
  unvouched: Block[];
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

export function isInOrder({ isChanged, isUnsealed, unvouched }: Level): boolean {
  return !isChanged && !isUnsealed && unvouched.length === 0;
}

interface Known {
  level: Level;
  standings: Standings;
  revision: number;
  wasAtRest: boolean;
}

/** Remembers the levels that were in order, so that their side files need no look on each call. */
export class Levels {
  private readonly known = new Map<number, Known>();

  constructor(private readonly files: StoreFiles) {}

  look(size: number, standings: Standings): Level {
    const { files } = this;
    const state = files.level(size).stat();
    const revision = standings.withdrawalRevision;
    const known = this.known.get(size);
    // A file that had only just changed gets one more look, once it is at rest.
    const wasAtRest = isAtRest(state);
    const isAsBefore =
      known?.standings === standings &&
      known.revision === revision &&
      known.wasAtRest === wasAtRest;
    if (isAsBefore && isSameState(known.level.state, state)) return known.level;
    const sealed = Math.min(state.count, files.treeSeals(size).stat().count);
    const level: Level = {
      size,
      state,
      ...examineLevel(files.level(size), state),
      isChanged: endsUnlikeSeals(files, size, sealed),
      isUnsealed: sealed < state.count,
      unvouched: findUnvouched(files, standings, size, state.count),
    };
    if (isInOrder(level)) this.known.set(size, { level, standings, revision, wasAtRest });
    else this.known.delete(size);
    return level;
  }
}
