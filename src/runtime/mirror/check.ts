import type { StoredProblem } from "../../../schema/mirror.js";
import type { Config } from "../config.js";
import type { Store } from "../store/store.js";
import { asProblem, readState, toStored } from "./state.js";
import { survey } from "./survey.js";

const CHECK_MILLISECONDS = 10_000;

/** Reads the Doc of a configured mirror, and tells what would stop a sync. It changes nothing. */
export async function checkMirror(config: Config, store: Store): Promise<StoredProblem | null> {
  try {
    const { DocsClient } = await import("./docs-client.js");
    const doc = await new DocsClient(config, { timeout: CHECK_MILLISECONDS }).read();
    const state = readState(config);
    const { objection } = await store.read((view) => survey(doc, view, state));
    return state.stop ?? (objection ? toStored(objection) : null);
  } catch (error) {
    return toStored(asProblem(error));
  }
}
