// What every process on one store knows of the model.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { FILES } from "../../../schema/files.js";
import { type Failure, MODEL_TIMING, type ModelState, storedModel } from "../../../schema/model.js";
import type { Config } from "../config.js";
import { readJsonFile, writeJsonFile } from "../disk/json-file.js";
import { tryLock } from "../disk/lock.js";

export const STATE_REMEDY = `Check that the data folder can be written, and delete ${FILES.model}. No memory is affected.`;

/** Enough to notice a change, and too little to confirm a guess at the key. */
const HASH_CHARACTERS = 6;

function pathOf(config: Config): string {
  return join(config.MEMORY_DIR, FILES.model);
}

function hashOf({ SUMMARY_MODEL_URL, SUMMARY_MODEL, SUMMARY_MODEL_KEY }: Config): string {
  const settings = JSON.stringify([SUMMARY_MODEL_URL, SUMMARY_MODEL, SUMMARY_MODEL_KEY]);
  return createHash("sha256").update(settings).digest("hex").slice(0, HASH_CHARACTERS);
}

/** New settings get a fresh start, but not a fresh count. */
export function readState(config: Config, day: string): ModelState {
  const stored = readJsonFile(pathOf(config), storedModel, STATE_REMEDY);
  const settings = hashOf(config);
  const known = stored?.settings === settings ? stored : { handedOver: [] };
  const requests = stored?.day === day ? stored.requests : 0;
  return { ...known, version: 1, day, requests, settings };
}

/** Only for whoever has the turn. */
export function writeState(config: Config, state: ModelState): Promise<void> {
  return writeJsonFile(pathOf(config), state);
}

/** Runs `work` unless another process is using the model, so that no block is paid for twice. */
export async function takeTurn<Result>(
  config: Config,
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  const held = tryLock(`${pathOf(config)}.lock`);
  if (held === undefined) return undefined;
  try {
    return await work();
  } finally {
    fs.closeSync(held);
  }
}

/** The wait doubles with each failure in a row, and is never shorter than the API asked. */
export function afterFailure(state: ModelState, failure: Failure): ModelState {
  const now = Date.now();
  const inARow = (state.failure?.inARow ?? 0) + 1;
  const wait = Math.min(MODEL_TIMING.firstRetry * 2 ** (inARow - 1), MODEL_TIMING.longestRetry);
  const asked = failure.notBefore ? Date.parse(failure.notBefore) : 0;
  const retryAt = new Date(Math.max(now + wait, asked)).toISOString();
  const since =
    state.failure?.kind === failure.kind ? state.failure.since : new Date(now).toISOString();
  return { ...state, failure: { ...failure, since, inARow, retryAt } };
}

/** A time beyond the longest wait came from a wrong clock, and must not stop the model for years. */
export function isAhead(time: string | undefined): boolean {
  const wait = Date.parse(time ?? "") - Date.now();
  return wait > 0 && wait <= MODEL_TIMING.longestRetryAfter;
}

export function isCapped(config: Config, { requests }: ModelState): boolean {
  return requests >= config.SUMMARY_MODEL_DAILY_REQUESTS;
}
