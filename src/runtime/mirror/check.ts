import { DOCTOR_LIMITS } from "../../../schema/doctor.js";
import type { Config } from "../config.js";
import { type JobProblem, problemOf } from "../jobs/problem.js";
import type { Store } from "../store/store.js";
import { compareWithLog } from "./compare.js";
import { withCommand } from "./problems.js";
import { readState } from "./status.js";

/** Reads the Doc of a configured mirror, and tells what would stop a sync. It changes nothing. */
export async function checkMirror(config: Config, store: Store): Promise<JobProblem | null> {
  try {
    const { DocsClient } = await import("./docs-client.js");
    const doc = await new DocsClient(config, { timeout: DOCTOR_LIMITS.replyMilliseconds }).read();
    const state = readState(config);
    const { objection } = await store.read((view) => compareWithLog(doc, view, state));
    return state.stop ? withCommand(state.stop) : (objection?.problem ?? null);
  } catch (error) {
    return problemOf(error);
  }
}
