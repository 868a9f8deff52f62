// Generated from schema/records.ts by `npm run generate`. Do not edit.
/* oxlint-disable no-control-regex */
import { type RecordCodec, recordCodec } from "../runtime/wire.js";

/** A line of LOG.txt. This is OptMem's format and never changes. */
export interface MemoryRecord {
  id: number;
  date: string;
  text: string;
}

export const memoryCodec: RecordCodec<MemoryRecord> = recordCodec({
  width: 320,
  format: ({ id, date, text }) => `#${id} ${date} ${text}`,
  pattern: /^#(0|[1-9]\d*) (\d{4}-\d\d-\d\d) ([^\r\n\x00]+)$/,
  build: ([, id = "", date = "", text = ""]) => ({ id: Number(id), date, text }),
});

/** A line of TREE/<size>. This is OptMem's format and never changes. */
export interface SummaryRecord {
  text: string;
}

export const summaryCodec: RecordCodec<SummaryRecord> = recordCodec({
  width: 288,
  format: ({ text }) => `${text}`,
  pattern: /^([^\r\n\x00]+)$/,
  build: ([, text = ""]) => ({ text }),
});

/** A line of SEALS.txt: a memory's CRC-32, when it was sealed and who wrote it. */
export interface SealRecord {
  id: number;
  checksum: string;
  time: string;
  writer: string;
}

export const sealCodec: RecordCodec<SealRecord> = recordCodec({
  width: 128,
  format: ({ id, checksum, time, writer }) => `v1 #${id} ${checksum} ${time} ${writer}`,
  pattern: /^v1 #(0|[1-9]\d*) ([0-9a-f]{8}) (\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ) ([^\r\n\x00]+)$/,
  build: ([, id = "", checksum = "", time = "", writer = ""]) => ({
    id: Number(id),
    checksum,
    time,
    writer,
  }),
});

/** A line of BOOKKEEPING.txt: the id, CRC-32 and markers of a record that withdraws or labels. */
export interface BookkeepingCopyRecord {
  id: number;
  checksum: string;
  text: string;
}

export const bookkeepingCopyCodec: RecordCodec<BookkeepingCopyRecord> = recordCodec({
  width: 320,
  format: ({ id, checksum, text }) => `v1 #${id} ${checksum} ${text}`,
  pattern: /^v1 #(0|[1-9]\d*) ([0-9a-f]{8}) ([^\r\n\x00]+)$/,
  build: ([, id = "", checksum = "", text = ""]) => ({ id: Number(id), checksum, text }),
});

/** A line of KEPT/<size>: a summary that forget set aside, and its sources' hash. */
export interface KeptSummaryRecord {
  sources: string;
  text: string;
}

export const keptSummaryCodec: RecordCodec<KeptSummaryRecord> = recordCodec({
  width: 320,
  format: ({ sources, text }) => `v1 ${sources} ${text}`,
  pattern: /^v1 ([0-9a-f]{24}) ([^\r\n\x00]+)$/,
  build: ([, sources = "", text = ""]) => ({ sources, text }),
});

/** A line of TREE_SEALS/<size>: a block's first id, its summary's CRC-32, whether we wrote it, and a CRC-32 of the ids that were then withdrawn. */
export interface SummarySealRecord {
  start: number;
  checksum: string;
  origin: string;
  withdrawn: string;
}

export const summarySealCodec: RecordCodec<SummarySealRecord> = recordCodec({
  width: 48,
  format: ({ start, checksum, origin, withdrawn }) =>
    `v1 #${start} ${checksum} ${origin} ${withdrawn}`,
  pattern: /^v1 #(0|[1-9]\d*) ([0-9a-f]{8}) ((?:own|seen)) ([0-9a-f]{8})$/,
  build: ([, start = "", checksum = "", origin = "", withdrawn = ""]) => ({
    start: Number(start),
    checksum,
    origin,
    withdrawn,
  }),
});
