import type { MirrorState } from "../../../schema/mirror.js";
import { jsonFiles } from "../../../schema/side-files.js";
import type { Config } from "../config.js";
import { SideFile } from "../disk/side-file.js";
import type { JobProblem } from "../jobs/problem.js";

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

/** A mirror that found memories which the log lacks stays stopped, whatever happens later. */
export async function recordProblem(config: Config, found: JobProblem): Promise<void> {
  const { kind, message, remedy } = found;
  const earlier = readState(config).problem;
  const since = earlier?.kind === kind ? earlier.since : new Date().toISOString();
  const problem = { kind, message, remedy, since };
  await updateState(config, kind === "docAhead" ? { stop: problem } : { problem });
}
