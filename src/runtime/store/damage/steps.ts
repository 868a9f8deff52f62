import { replaceFile, saveAside } from "../../disk/durable.js";
import { CHUNK_RECORDS, type RecordFile } from "../../disk/record-file.js";
import type { Transaction } from "../transaction.js";

/** One thing that repair will do. */
export interface Step {
  description: string;
  apply: (transaction: Transaction) => Promise<void>;
}

export interface RepairOptions {
  /** Set a last line aside when nothing shows that it is whole, instead of keeping it. */
  dropTail?: boolean;
  /** Seal changed memories as they now are. */
  acceptChanges?: boolean;
}

/** Reads them afresh at each call, since a file may be too large to hold. */
export type Records = () => Iterable<Buffer>;

function* inChunks(records: Iterable<Buffer>): Generator<Buffer> {
  const chunk: Buffer[] = [];
  for (const record of records) {
    if (chunk.push(record) === CHUNK_RECORDS) yield Buffer.concat(chunk.splice(0));
  }
  yield Buffer.concat(chunk);
}

/** A step that keeps a copy of the file before it changes it. */
export function changing(file: RecordFile, description: string, change: Step["apply"]): Step {
  return {
    description,
    async apply(transaction) {
      await saveAside(transaction.view.files.dir, file.name, file.chunks());
      await change(transaction);
    },
  };
}

/** Likewise, and it replaces the file in one move. */
export function rewrite(file: RecordFile, description: string, records: Records): Step {
  return changing(file, description, () => replaceFile(file.path, inChunks(records())));
}
