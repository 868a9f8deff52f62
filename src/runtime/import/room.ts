// Import holds the whole file, so that it can refuse before it writes. It has to fit the heap.
import { getHeapStatistics } from "node:v8";
import { MEBIBYTE } from "../../../schema/limits.js";
import { IMPORT_LIMITS } from "../../../schema/import.js";
import { Refusal } from "../errors.js";

/** Bytes of heap, measured at the peak of an import and rounded up. */
const COST = {
  program: 80 * MEBIBYTE,
  byte: 3,
  jsonByte: 16,
  line: 130,
  row: 200,
  remark: 400,
  token: 220,
  /** While its batch is appended, with what it takes outside the heap. */
  record: 1_000,
};
const SPLIT_IT = "Split it, and import the oldest part first";

/** For a file that has not been read. */
export function checkSize(bytes: number): void {
  if (bytes <= IMPORT_LIMITS.importBytes) return new Room().take("byte", bytes);
  const limit = IMPORT_LIMITS.importBytes / MEBIBYTE;
  throw new Refusal(`The file is larger than ${limit} MiB. ${SPLIT_IT}.`);
}

export class Room {
  private free: number;

  /** Node sizes its heap by the machine's memory. */
  constructor(heapBytes = getHeapStatistics().heap_size_limit) {
    this.free = heapBytes - COST.program;
  }

  /** One letter beyond Latin-1 makes every letter of a string take two bytes. */
  takeText(text: string): void {
    this.take("byte", text.length * (/[\u0100-\uFFFF]/.test(text) ? 2 : 1));
  }

  take(what: keyof typeof COST, count: number): void {
    this.free -= COST[what] * count;
    this.check(0);
  }

  check(rows: number, remarks = 0): void {
    if (rows > IMPORT_LIMITS.importMemories) {
      const limit = IMPORT_LIMITS.importMemories;
      throw new Refusal(`The file holds more than ${limit} memories. ${SPLIT_IT}.`);
    }
    if (rows * COST.row + remarks * COST.remark <= this.free) return;
    throw new Refusal(
      `The file is too large for this machine's memory. ${SPLIT_IT}; or import it on a larger machine, and bring a backup here.`,
    );
  }
}
