import fs from "node:fs";
import { basename } from "node:path";
import retry from "p-retry";
import { DiskRefusal, errorCode } from "../errors.js";

/** What Windows answers while a reader, a virus scanner or an indexer has either file open. */
const IN_USE = ["EPERM", "EACCES", "EBUSY"];
/** In milliseconds. A reader of ours lets go within a few; the lock may be held meanwhile. */
const PATIENCE = { minTimeout: 2, maxTimeout: 50, maxRetryTime: 3_000 };

function isInUse(error: unknown): boolean {
  return IN_USE.includes(errorCode(error) ?? "");
}

/** Gives a file its name, in place of any file that has it. */
export async function moveFile(from: string, to: string): Promise<void> {
  try {
    await retry(() => fs.renameSync(from, to), {
      ...PATIENCE,
      retries: Infinity,
      randomize: true,
      shouldRetry: ({ error }) => isInUse(error),
    });
  } catch (error) {
    if (!isInUse(error)) throw error;
    throw new DiskRefusal(
      `The call failed (${errorCode(error)}): ${basename(to)} could not be replaced. Close any program that has it open and see that it is not read-only, then try again. No earlier memory is lost.`,
    );
  }
}
