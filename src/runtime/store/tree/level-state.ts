import type { Block } from "../../../../schema/values.js";
import { type FileState, isAtRest, isSameState } from "../../disk/record-file.js";
import { NEWLINE } from "../../wire.js";
import { blockAt } from "../blocks.js";
import { readTail, type Tail } from "../log/tails.js";
import type { Withdrawals } from "../markers/withdrawals.js";
import { type Level, matchingSeal, withdrawnWhenWritten } from "./level.js";

/** What a look at one level of the tree has found. */
export interface LevelState {
  level: Level;
  state: FileState;
  tail?: Tail;
  isShifted: boolean;
  /** It has changed in a way that its seals do not show. */
  isChanged: boolean;
  /** Its newest summaries have no seal yet. */
  isUnsealed: boolean;
  /** Blocks whose summary, in the level or kept, may hold a withdrawn memory. */
  untrusted: Block[];
  withdrawals: Withdrawals;
  /** How many of their changes had been looked at. */
  changes: number;
  /** Another program may still have been writing when it was looked at. */
  needsSecondLook: boolean;
}

type End = Pick<LevelState, "tail" | "isShifted">;

/** More than one, since another program may have filled the place that a deleted line left. */
const LAST_FEW = 4;

/** Any shift shows at the end of the file: in its tail, or in its last whole record. */
export function examineEnd({ summaries }: Level, state: FileState): End {
  const tail = readTail(summaries, state);
  const last = state.count > 0 ? summaries.read(state.count - 1) : undefined;
  const lineEnd = last?.indexOf(NEWLINE) ?? -1;
  const isFramed = !last || lineEnd === summaries.width - 1;
  const isShifted = tail ? tail.verdict === "edited" || !isFramed : !isFramed && lineEnd >= 0;
  return { isShifted, tail: isShifted ? undefined : tail };
}

/** A line that is removed, added or rewritten shows at the end of the first `sealed` summaries. */
function endsUnlikeSeals(level: Level, sealed: number): boolean {
  const first = Math.max(0, sealed - LAST_FEW);
  const last = sealed > 0 ? level.read(first, sealed - first) : [];
  return last.some((summary) => summary.text !== undefined && !matchingSeal(summary));
}

export function isInOrder({ isChanged, isUnsealed, untrusted }: LevelState): boolean {
  return !isChanged && !isUnsealed && untrusted.length === 0;
}

/**
 * Looks only at what has changed since the `last` look. `isOwnChange` says that this process has
 * held the lock since then.
 */
export function lookAt(
  level: Level,
  withdrawals: Withdrawals,
  last: LevelState | undefined,
  isOwnChange: boolean,
): LevelState {
  const state = level.summaries.stat();
  const isSame = isSameState(state, last?.state);
  const isSecondLook = last?.needsSecondLook === true && isAtRest(state);
  const stillHolds = last?.withdrawals === withdrawals && (isSame || isOwnChange) && !isSecondLook;
  const base = stillHolds ? last : undefined;
  const changes = withdrawals.changes.length;
  if (isSame && base?.changes === changes && isInOrder(base)) return base;
  const suspects = [
    ...(base?.untrusted.map(({ start }) => start) ?? []),
    ...withdrawals.changes.slice(base?.changes),
  ];
  const untrusted: Block[] = [];
  for (const index of new Set(suspects.map((id) => Math.floor(id / level.size)))) {
    const block = blockAt(level.size, index);
    const [summary] = index < state.count ? level.read(index) : level.readKept(index);
    if (summary?.text === undefined) continue;
    if (withdrawnWhenWritten(summary) !== withdrawals.checksumOf(block)) untrusted.push(block);
  }
  const sealed = Math.min(state.count, level.seals.stat().count);
  return {
    level,
    state,
    ...examineEnd(level, state),
    isChanged: endsUnlikeSeals(level, sealed),
    isUnsealed: sealed < state.count,
    untrusted,
    withdrawals,
    changes,
    needsSecondLook: base?.needsSecondLook ?? !isAtRest(state),
  };
}
