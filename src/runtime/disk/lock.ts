import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import koffi from "koffi";
import { LIMITS } from "../../../schema/limits.js";
import { errorCode, Refusal } from "../errors.js";
import { FILE_MODE } from "./durable.js";

const OPEN = fs.constants.O_RDONLY | fs.constants.O_CREAT;
const LOCK_EX_NB = 2 | 4;
/** libuv's flag for opening a file with no sharing on Windows. */
const EXLOCK = 0x10000000;

let flock: ((fd: number, operation: number) => number) | undefined;

function tryFlock(path: string): number | undefined {
  flock ??= koffi.load(null).func("int flock(int, int)") as NonNullable<typeof flock>;
  const fd = fs.openSync(path, OPEN, FILE_MODE);
  const isHeld = flock(fd, LOCK_EX_NB) === 0;
  // A lock on a file that has just been deleted or replaced would exclude nobody.
  if (isHeld && fs.fstatSync(fd).nlink > 0) return fd;
  fs.closeSync(fd);
  return undefined;
}

function tryExclusiveOpen(path: string): number | undefined {
  try {
    return fs.openSync(path, OPEN | EXLOCK, FILE_MODE);
  } catch (error) {
    if (errorCode(error) === "EBUSY") return undefined;
    throw error;
  }
}

/** Gives a descriptor that holds the lock until it is closed, or undefined if another has it. */
export const tryLock = process.platform === "win32" ? tryExclusiveOpen : tryFlock;

/** One queue within the process, and across processes a lock that dies with its holder. */
export class Lock {
  private last: Promise<unknown> = Promise.resolve();
  private waiting = 0;

  constructor(private readonly path: string) {}

  /** Not re-entrant: `work` must not call `hold` again. */
  async hold<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.waiting >= LIMITS.waitingCalls) {
      throw new Refusal("Too many writes are waiting. Try again in a moment.");
    }
    const deadline = Date.now() + LIMITS.lockWaitMilliseconds;
    this.waiting++;
    const turn = this.last.then(async () => {
      const fd = await this.acquire(deadline);
      try {
        return await work();
      } finally {
        fs.closeSync(fd);
      }
    });
    this.last = turn.catch(() => undefined).then(() => this.waiting--);
    return turn;
  }

  async idle(): Promise<void> {
    while (this.waiting > 0) await this.last;
  }

  /** Polls, since a blocking call would tie up a thread and could not time out. */
  private async acquire(deadline: number): Promise<number> {
    for (;;) {
      const fd = tryLock(this.path);
      if (fd !== undefined) return fd;
      if (Date.now() > deadline) {
        throw new Refusal(
          "Another program is holding the memory's lock, so nothing was changed. Try again when it has finished.",
        );
      }
      await sleep(1 + Math.random() * 4);
    }
  }
}
