import type { Config } from "../config.js";
import { problemOf } from "../jobs/problem.js";
import { type JobSettings, type JobStatus, setUpOf } from "../jobs/set-up.js";
import { withCommand } from "./problems.js";
import { readState } from "./state.js";

export const MIRROR_SETTINGS: JobSettings = {
  title: "The Google Doc mirror",
  manual: "docs/mirror.md",
  required: ["GOOGLE_CLIENT_ID", "GOOGLE_CLIENT_SECRET", "GOOGLE_REFRESH_TOKEN", "GOOGLE_DOC_ID"],
};

export interface MirrorStatus extends JobStatus {
  url: string | null;
  /** How many memories are not known to have reached the Doc. */
  lag: number | null;
  lastSuccess: string | null;
}

export function docUrl(id: string): string {
  return `https://docs.google.com/document/d/${encodeURIComponent(id)}/edit`;
}

/** From the data folder alone, for a log of this many memories. */
export function mirrorStatus(config: Config, memories: number): MirrorStatus {
  const status = { ...setUpOf(config, MIRROR_SETTINGS), url: null, lag: null, lastSuccess: null };
  if (!status.configured) return status;
  const url = docUrl(config.GOOGLE_DOC_ID ?? "");
  try {
    const { synced, stop, problem } = readState(config);
    const known = stop ?? problem;
    const lag = Math.max(0, memories - (synced?.count ?? 0));
    const lastSuccess = synced?.at ?? null;
    return { ...status, url, lag, lastSuccess, problem: known ? withCommand(known) : null };
  } catch (error) {
    return { ...status, url, lag: memories, problem: problemOf(error) };
  }
}
