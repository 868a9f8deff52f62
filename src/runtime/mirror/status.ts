// What is known of the mirror from its settings and MIRROR.json, without asking Google.
import type { MirrorState } from "../../../schema/mirror.js";
import { jsonFiles } from "../../../schema/side-files.js";
import type { Config } from "../config.js";
import { SideFile } from "../disk/side-file.js";
import { type JobSettings, type JobStatus, problemOf, setUpOf } from "../jobs/status.js";
import { withCommand } from "./problems.js";

export const MIRROR_SETTINGS: JobSettings = {
  name: "mirror",
  title: "The Google Doc mirror",
  required: ["GOOGLE_CLIENT_ID", "GOOGLE_CLIENT_SECRET", "GOOGLE_REFRESH_TOKEN", "GOOGLE_DOC_ID"],
};

export interface MirrorStatus extends JobStatus {
  url: string | null;
  /** How many memories are not known to have reached the Doc. */
  lag: number | null;
  lastSuccess: string | null;
}

/** What is known of the configured Doc. Nothing carries over from another. */
function ofThisDoc(config: Config, stored: MirrorState | undefined): MirrorState {
  const docId = config.GOOGLE_DOC_ID ?? "";
  return stored?.docId === docId ? stored : { docId };
}

export function readState(config: Config): MirrorState {
  return ofThisDoc(config, new SideFile(config.MEMORY_DIR, jsonFiles.mirror).read());
}

export function updateState(config: Config, changes: Partial<MirrorState>): Promise<void> {
  const file = new SideFile(config.MEMORY_DIR, jsonFiles.mirror);
  return file.change((stored) => ({ ...ofThisDoc(config, stored), ...changes }));
}

export function docUrl(id: string): string {
  return `https://docs.google.com/document/d/${encodeURIComponent(id)}/edit`;
}

/** For a log of this many memories. */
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
