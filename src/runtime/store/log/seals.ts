import { crc32 } from "node:zlib";
import { WRITERS } from "../../../../schema/files.js";
import { LIMITS } from "../../../../schema/limits.js";
import { normalise } from "../../../../schema/text.js";
import type { SealRecord } from "../../../generated/records.js";

/** Sealing this many records takes a few milliseconds, which is as long as a request should wait. */
export const SEALS_PER_TURN = 512;

export function hex(checksum: number): string {
  return checksum.toString(16).padStart(8, "0");
}

/** Of a whole log record, padding included, or of a summary's text. */
export function checksumOf(content: Buffer | string): string {
  return hex(crc32(content));
}

/** A client chooses its own name, so it is made to fit. */
export function fitWriter(name: string): string {
  const clean = normalise(name.toWellFormed().replace(/\p{Cc}/gu, " "));
  const { read } = new TextEncoder().encodeInto(clean, new Uint8Array(LIMITS.writerBytes));
  return clean.slice(0, read).trim() || WRITERS.unknown;
}

export function makeSeals(
  first: number,
  records: Buffer[],
  name: string = WRITERS.unknown,
): SealRecord[] {
  const time = new Date(Date.now()).toISOString().replace(/\.\d+/, "");
  const writer = fitWriter(name);
  return records.map((record, at) => ({
    id: first + at,
    checksum: checksumOf(record),
    time,
    writer,
  }));
}
