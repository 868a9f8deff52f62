import { createContext, Script } from "node:vm";
import { errorCode } from "../errors.js";
import { LogReader } from "../store/log/log-reader.js";
import { type Matches, type ScanJob, scanLog } from "./scan.js";

export interface RecallJob {
  dir: string;
  timeout: number;
  scan: ScanJob;
}

// A script's time-out can stop a regular expression in mid-match and leave the thread usable.
const script = new Script("scan()");
const context = createContext();

/** Gives undefined if the pattern ran out of time or room. */
export default function recall({ dir, timeout, scan }: RecallJob): Matches | undefined {
  context.scan = (): Matches => scanLog(new LogReader(dir), scan);
  try {
    return script.runInContext(context, { timeout }) as Matches;
  } catch (error) {
    const isTooLarge = error instanceof SyntaxError || error instanceof RangeError;
    if (isTooLarge || errorCode(error) === "ERR_SCRIPT_EXECUTION_TIMEOUT") return undefined;
    throw error;
  }
}
