import { SCAN_RECORDS } from "../disk/record-file.js";
import { LogReader } from "../store/log/log-reader.js";
import { paddingStart } from "../wire.js";
import type { Pattern } from "./pattern.js";

export interface Matches {
  total: number;
  /** The newest matches, oldest first. */
  ids: number[];
}

export interface ScanJob {
  count: number;
  damaged: readonly number[];
  /** The lines that are matched in place of the stored ones, by id. */
  standIns: Map<number, string>;
  pattern: Pattern;
  keep: number;
}

const width = LogReader.recordBytes;
const buffer = Buffer.allocUnsafe(SCAN_RECORDS * width);
/** The Kelvin sign and the long s, which match k and s when case is ignored. */
const FOLDS_TO_ASCII = ["\u212A", "\u017F"];

/** Matches the literals' UTF-8 bytes in a chunk read as Latin-1, which needs no decoding. */
function prefilterOf(literals: string[]): RegExp {
  const asBytes = (literal: string): string =>
    Buffer.from(literal).toString("hex").replace(/../g, "\\x$&");
  return new RegExp(literals.map(asBytes).join("|"), "gi");
}

function candidatesIn(chunk: Buffer, prefilter: RegExp | undefined): number[] {
  if (!prefilter || FOLDS_TO_ASCII.some((character) => chunk.includes(character))) {
    return Array.from({ length: Math.floor(chunk.length / width) }, (_, slot) => slot);
  }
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

/** Tests each sound line on its own, without padding, in constant memory. */
export function scanLog(log: LogReader, job: ScanJob): Matches {
  const { count, damaged, standIns, pattern, keep } = job;
  const expression = new RegExp(pattern.source, pattern.flags);
  // Lines hold no newline, and a literal that did could carry a match across two records.
  const literals = pattern.literals?.map((literal) => literal.replace(/\n.*/s, ""));
  const prefilter = literals?.every(Boolean) ? prefilterOf(literals) : undefined;
  const skipped = new Set([...damaged, ...standIns.keys()]);
  const matches: Matches = { total: 0, ids: [] };
  for (let first = 0; first < count; first += SCAN_RECORDS) {
    const chunk = log.bytes(first, Math.min(SCAN_RECORDS, count - first), buffer);
    for (const slot of candidatesIn(chunk, prefilter)) {
      const start = slot * width;
      const line = chunk.toString("utf8", start, paddingStart(chunk, start, start + width - 1));
      if (!expression.test(line) || skipped.has(first + slot)) continue;
      matches.total++;
      matches.ids.push(first + slot);
    }
    if (matches.ids.length > 2 * keep) matches.ids = matches.ids.slice(-keep);
  }
  const others = [...standIns].filter(([, line]) => expression.test(line)).map(([id]) => id);
  const ids = [...matches.ids, ...others].sort((one, other) => one - other);
  return { total: matches.total + others.length, ids: ids.slice(-keep) };
}
