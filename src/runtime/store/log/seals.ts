import { crc32 } from "node:zlib";
import { WRITERS } from "../../../../schema/files.js";
import { LIMITS } from "../../../../schema/limits.js";
import { normalise } from "../../../../schema/text.js";
import { memoryCodec, type SealRecord, sealCodec } from "../../../generated/records.js";
import type { FileState } from "../../disk/record-file.js";
import type { StoreFiles } from "../files.js";

/** Sealing this many records takes a few milliseconds, which is as long as a request should wait. */
export const SEALS_PER_TURN = 512;

export function hex(checksum: number): string {
  return checksum.toString(16).padStart(8, "0");
}

/** Of a whole log record, padding included. */
export function checksumOf(record: Buffer): string {
  return hex(crc32(record));
}

/** A client chooses its own name, so it is made to fit. */
export function fitWriter(name: string): string {
  const clean = normalise(name.toWellFormed().replace(/\p{Cc}/gu, " "));
  const { read } = new TextEncoder().encodeInto(clean, new Uint8Array(LIMITS.writerBytes));
  return clean.slice(0, read).trim() || WRITERS.unknown;
}

export function makeSeals(first: number, records: Buffer[], writerName: string): Buffer {
  const time = new Date(Date.now()).toISOString().replace(/\.\d+/, "");
  const writer = fitWriter(writerName);
  return Buffer.concat(
    records.map((record, offset) =>
      sealCodec.encode({ id: first + offset, checksum: checksumOf(record), time, writer }),
    ),
  );
}

/** One entry for each id; undefined where the seal is missing or damaged. */
export function readSeals(
  files: StoreFiles,
  first: number,
  count: number,
): (SealRecord | undefined)[] {
  const records = files.seals.records(first, count);
  return Array.from({ length: count }, (_, offset) => {
    const record = records[offset];
    const seal = record && sealCodec.decode(record);
    return seal?.id === first + offset ? seal : undefined;
  });
}

/** Only a readable seal counts: a seals file that merely grew must not block the store. */
export function hasSealsPast(files: StoreFiles, { bytes }: FileState, count: number): boolean {
  const { width } = sealCodec;
  if (bytes === count * width) return false;
  // Read by lines, since an editor may have reshaped this file too.
  const end = files.seals.readBytes(Math.max(0, bytes - 2 * width), 2 * width).toString();
  const last = end.split("\n").map((line) => sealCodec.parse(line.trim()));
  return [...last, ...readSeals(files, count, 1)].some((seal) => seal && seal.id >= count);
}

/** One or two changed memories are an edit. With this many at its end, it is another log. */
export const CHANGES_OF_ANOTHER_LOG = 3;

/** Whether the last few of the first `end` memories are all sound, yet differ from their seals. */
export function endsInChanges(
  files: StoreFiles,
  end: number,
  count = CHANGES_OF_ANOTHER_LOG,
): boolean {
  if (end < count) return false;
  const records = files.log.records(end - count, count);
  return readSeals(files, end - count, count).every((seal, offset) => {
    const record = records[offset];
    return seal && record && memoryCodec.decode(record) && seal.checksum !== checksumOf(record);
  });
}
