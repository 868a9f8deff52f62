import { createContext, Script } from "node:vm";
import { errorCode, refusalOf } from "../errors.js";
import { LogReader } from "../store/log/log-reader.js";
import { type ScanJob, scanLog } from "./scan.js";

export interface RecallJob {
  dir: string;
  timeout: number;
  scan: ScanJob;
}

/** The pool strips a thrown error of its code, so a disk's failure is worded here. */
export type Outcome = { ids: Uint32Array } | { diskProblem: string } | "stopped";

// A script's time-out can stop a regular expression in mid-match and leave the thread usable.
const script = new Script("scan()");
const context = createContext();

/** A pattern that runs out of time or room is stopped. */
export default function recall({ dir, timeout, scan }: RecallJob): Outcome {
  context.scan = () => scanLog(new LogReader(dir), scan);
  try {
    return { ids: script.runInContext(context, { timeout }) as Uint32Array };
  } catch (error) {
    const isTooLarge = error instanceof SyntaxError || error instanceof RangeError;
    if (isTooLarge || errorCode(error) === "ERR_SCRIPT_EXECUTION_TIMEOUT") return "stopped";
    return { diskProblem: refusalOf(error).message };
  }
}
