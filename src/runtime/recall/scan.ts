import { SCAN_RECORDS } from "../disk/record-file.js";
import { blankMemory } from "../store/lines.js";
import { LogReader } from "../store/log/log-reader.js";
import { paddingStart } from "../wire.js";
import type { Pattern } from "./pattern.js";

export interface ScanJob {
  count: number;
  damaged: readonly number[];
  /** Never tested, since even the time that a pattern takes on a line gives its words away. */
  unreadable: Uint32Array;
  /** Those of them that are matched as the line that stands in for a withdrawn memory. */
  withdrawn: number[];
  pattern: Pattern;
}

const width = LogReader.recordBytes;
const buffer = Buffer.allocUnsafe(SCAN_RECORDS * width);
/** The Kelvin sign and the long s, which match k and s when case is ignored. */
const FOLDS_TO_ASCII = ["\u212A", "\u017F"];
const ANY_RECORD = /./gs;

/** Matches the literals' UTF-8 bytes in a chunk read as Latin-1, which needs no decoding. */
function prefilterOf(literals: string[]): RegExp {
  const asBytes = (literal: string): string =>
    Buffer.from(literal).toString("hex").replace(/../g, "\\x$&");
  return new RegExp(literals.map(asBytes).join("|"), "gi");
}

/** The places in the chunk of the records in which the prefilter finds something. */
function candidatesIn(chunk: Buffer, prefilter: RegExp): number[] {
  const text = chunk.toString("latin1");
  const slots: number[] = [];
  prefilter.lastIndex = 0;
  while (prefilter.test(text)) {
    const slot = Math.floor((prefilter.lastIndex - 1) / width);
    slots.push(slot);
    prefilter.lastIndex = (slot + 1) * width;
  }
  return slots;
}

function lineAt(chunk: Buffer, slot: number): string {
  const start = slot * width;
  return chunk.toString("utf8", start, paddingStart(chunk, start, start + width - 1));
}

function standInFor(id: number, chunk: Buffer, slot: number): string {
  const date = lineAt(chunk, slot).split(" ", 2)[1];
  return blankMemory(id, "withdrawn", date).line;
}

/** Tests each sound line on its own, without padding, and holds one chunk of the log at a time. */
export function scanLog(log: LogReader, job: ScanJob): Uint32Array {
  const { count, damaged, unreadable, pattern } = job;
  const expression = new RegExp(pattern.source, pattern.flags);
  const prefilter = pattern.literals ? prefilterOf(pattern.literals) : ANY_RECORD;
  const isSkipped = new Uint8Array(count);
  for (const id of [...damaged, ...unreadable]) isSkipped[id] = 1;
  const withdrawn = new Set(job.withdrawn);
  for (const id of damaged) withdrawn.delete(id);
  const ids: number[] = [];
  for (let first = 0; first < count; first += SCAN_RECORDS) {
    const end = Math.min(first + SCAN_RECORDS, count);
    const chunk = log.bytes(first, end - first, buffer);
    const isFilterable = !FOLDS_TO_ASCII.some((character) => chunk.includes(character));
    const isSure = isFilterable && pattern.isJustLiterals;
    for (const slot of candidatesIn(chunk, isFilterable ? prefilter : ANY_RECORD)) {
      if (isSkipped[first + slot]) continue;
      if (isSure || expression.test(lineAt(chunk, slot))) ids.push(first + slot);
    }
    for (let id = first; id < end; id++) {
      if (withdrawn.has(id) && expression.test(standInFor(id, chunk, id - first))) ids.push(id);
    }
  }
  return new Uint32Array(ids).sort();
}
