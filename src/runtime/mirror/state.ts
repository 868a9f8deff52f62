import { join } from "node:path";
import { FILES } from "../../../schema/files.js";
import { type MirrorState, type StoredProblem, storedMirror } from "../../../schema/mirror.js";
import type { Config } from "../config.js";
import { readJsonFile, writeJsonFile } from "../disk/json-file.js";
import { asDiskRefusal, Refusal } from "../errors.js";
import { MirrorProblem } from "./problems.js";

const REMEDY = "Delete it: the mirror then checks the Doc afresh. No memory is affected.";

export function statePath(config: Config): string {
  return join(config.MEMORY_DIR, FILES.mirror);
}

/** What is known of the configured Doc. Nothing carries over from another. */
export function readState(config: Config): MirrorState {
  const docId = config.GOOGLE_DOC_ID ?? "";
  const stored = readJsonFile(statePath(config), storedMirror, REMEDY);
  return stored?.docId === docId ? stored : { version: 1, docId };
}

export function writeState(config: Config, state: MirrorState): Promise<void> {
  return writeJsonFile(statePath(config), state);
}

/** Rethrows what is neither Google's fault nor the data folder's. */
export function asProblem(error: unknown): MirrorProblem {
  const cause = asDiskRefusal(error);
  if (cause instanceof MirrorProblem) return cause;
  if (cause instanceof Refusal) return new MirrorProblem("local", cause.message);
  throw cause;
}

export function toStored(problem: MirrorProblem, earlier?: StoredProblem): StoredProblem {
  const { kind, summary: message, remedy } = problem;
  const since = earlier?.kind === kind ? earlier.since : new Date().toISOString();
  return { kind, message, remedy, since };
}
