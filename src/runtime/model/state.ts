// The model's settings, and what every process on one store knows of it.
import { hash } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import type { ModelState } from "../../../schema/model.js";
import { jsonFiles } from "../../../schema/side-files.js";
import type { Config } from "../config.js";
import { tryLock } from "../disk/lock.js";
import { SideFile } from "../disk/side-file.js";
import type { JobSettings } from "../jobs/status.js";

export const MODEL_SETTINGS: JobSettings = {
  name: "model",
  title: "Your own model",
  required: ["SUMMARY_MODEL_URL", "SUMMARY_MODEL"],
  optional: ["SUMMARY_MODEL_KEY"],
};

/** Enough to notice a change, and too little to confirm a guess at the key. */
const HASH_CHARACTERS = 6;

function hashOf({ SUMMARY_MODEL_URL, SUMMARY_MODEL, SUMMARY_MODEL_KEY }: Config): string {
  const settings = JSON.stringify([SUMMARY_MODEL_URL, SUMMARY_MODEL, SUMMARY_MODEL_KEY]);
  return hash("sha256", settings).slice(0, HASH_CHARACTERS);
}

/** With other settings, earlier failures are forgotten. The day's count of requests is not. */
export function readState(config: Config, day: string): ModelState {
  const stored = new SideFile(config.MEMORY_DIR, jsonFiles.model).read();
  const settings = hashOf(config);
  const known = stored?.settings === settings ? stored : { handedOver: [] };
  const requests = stored?.day === day ? stored.requests : 0;
  return { ...known, day, requests, settings };
}

/** Call it only inside `takeTurn`. */
export function writeState(config: Config, state: ModelState): Promise<void> {
  return new SideFile(config.MEMORY_DIR, jsonFiles.model).change(() => state);
}

/** Runs `work` unless another process is using the model, so that no block is paid for twice. */
export async function takeTurn<Result>(
  config: Config,
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  const held = tryLock(join(config.MEMORY_DIR, `${jsonFiles.model.name}.lock`));
  if (held === undefined) return undefined;
  try {
    return await work();
  } finally {
    fs.closeSync(held);
  }
}

export function isCapped(config: Config, { requests }: ModelState): boolean {
  return requests >= config.SUMMARY_MODEL_DAILY_REQUESTS;
}
