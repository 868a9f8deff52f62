import { LONGEST_WAIT, type Retry } from "../../../schema/jobs.js";

/** In milliseconds. */
export interface RetryTiming {
  firstRetry: number;
  longestRetry: number;
}

/** Adds when to try again. The wait doubles with each failure in a row. */
export function withRetry<Failure extends { kind: string; notBefore?: string }>(
  failure: Failure,
  earlier: (Retry & { kind: string }) | undefined,
  { firstRetry, longestRetry }: RetryTiming,
): Failure & Retry {
  const now = Date.now();
  const inARow = (earlier?.inARow ?? 0) + 1;
  const wait = Math.min(firstRetry * 2 ** (inARow - 1), longestRetry);
  const asked = failure.notBefore ? Date.parse(failure.notBefore) : 0;
  const retryAt = new Date(Math.max(now + wait, asked)).toISOString();
  const since = earlier?.kind === failure.kind ? earlier.since : new Date(now).toISOString();
  return { ...failure, since, inARow, retryAt };
}

/** A time beyond the longest wait came from a wrong clock, and must not stop a job for years. */
export function isAhead(time: string | undefined): boolean {
  const wait = Date.parse(time ?? "") - Date.now();
  return wait > 0 && wait <= LONGEST_WAIT;
}

/**
 * Gives `call` a signal that fires after the time, or with `outer`. It avoids AbortSignal.any,
 * which on Node 20 can lose a time-out, and leaks on a signal that lives as long as the server.
 */
export async function withDeadline<Result>(
  milliseconds: number,
  outer: AbortSignal | undefined,
  call: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  outer?.throwIfAborted();
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const timer = setTimeout(abort, milliseconds);
  outer?.addEventListener("abort", abort);
  try {
    return await call(controller.signal);
  } finally {
    clearTimeout(timer);
    outer?.removeEventListener("abort", abort);
  }
}
