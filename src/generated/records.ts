// Generated from schema/records.ts by `npm run generate`. Do not edit.
/* oxlint-disable no-control-regex */
import { RecordCodec } from "../runtime/wire.js";

/** A line of LOG.txt. This is OptMem's format and never changes. */
export interface MemoryRecord {
  id: number;
  date: string;
  text: string;
}

export const memoryCodec = new RecordCodec<MemoryRecord>(
  320,
  ({ id, date, text }) => `#${id} ${date} ${text}`,
  /^#(0|[1-9]\d*) (\d{4}-\d\d-\d\d) ([^\r\n\x00]+)$/,
  ([, id = "", date = "", text = ""]) => ({ id: Number(id), date, text }),
);

/** A line of TREE/<size>. This is OptMem's format and never changes. */
export interface SummaryRecord {
  text: string;
}

export const summaryCodec = new RecordCodec<SummaryRecord>(
  288,
  ({ text }) => `${text}`,
  /^([^\r\n\x00]+)$/,
  ([, text = ""]) => ({ text }),
);

/** A line of SEALS.txt: a memory's CRC-32, when it was sealed and who wrote it. */
export interface SealRecord {
  id: number;
  checksum: string;
  time: string;
  writer: string;
}

export const sealCodec = new RecordCodec<SealRecord>(
  128,
  ({ id, checksum, time, writer }) => `v1 #${id} ${checksum} ${time} ${writer}`,
  /^v1 #(0|[1-9]\d*) ([0-9a-f]{8}) (\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ) ([^\r\n\x00]+)$/,
  ([, id = "", checksum = "", time = "", writer = ""]) => ({
    id: Number(id),
    checksum,
    time,
    writer,
  }),
);

/** A line of BOOKKEEPING.txt: the id, CRC-32 and markers of a record that withdraws or labels. */
export interface BookkeepingCopyRecord {
  id: number;
  checksum: string;
  text: string;
}

export const bookkeepingCopyCodec = new RecordCodec<BookkeepingCopyRecord>(
  320,
  ({ id, checksum, text }) => `v1 #${id} ${checksum} ${text}`,
  /^v1 #(0|[1-9]\d*) ([0-9a-f]{8}) ([^\r\n\x00]+)$/,
  ([, id = "", checksum = "", text = ""]) => ({ id: Number(id), checksum, text }),
);

/** A line of KEPT/<size>: a summary that forget set aside, and its sources' hash. */
export interface KeptSummaryRecord {
  sources: string;
  text: string;
}

export const keptSummaryCodec = new RecordCodec<KeptSummaryRecord>(
  320,
  ({ sources, text }) => `v1 ${sources} ${text}`,
  /^v1 ([0-9a-f]{24}) ([^\r\n\x00]+)$/,
  ([, sources = "", text = ""]) => ({ sources, text }),
);

/** A line of TREE_SEALS/<size>: a block's first id, its summary's CRC-32, whether we wrote it, and a CRC-32 of the ids that were then withdrawn. */
export interface SummarySealRecord {
  start: number;
  checksum: string;
  origin: string;
  withdrawn: string;
}

export const summarySealCodec = new RecordCodec<SummarySealRecord>(
  48,
  ({ start, checksum, origin, withdrawn }) => `v1 #${start} ${checksum} ${origin} ${withdrawn}`,
  /^v1 #(0|[1-9]\d*) ([0-9a-f]{8}) ((?:own|seen)) ([0-9a-f]{8})$/,
  ([, start = "", checksum = "", origin = "", withdrawn = ""]) => ({
    start: Number(start),
    checksum,
    origin,
    withdrawn,
  }),
);
