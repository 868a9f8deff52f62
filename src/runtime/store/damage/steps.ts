import { replaceFile, saveAside } from "../../disk/durable.js";
import { CHUNK_RECORDS, type RecordFile } from "../../disk/record-file.js";
import type { StoreFiles } from "../files.js";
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

export function* take(records: Iterable<Buffer>, count: number): Generator<Buffer> {
  let left = count;
  for (const record of records) {
    if (left-- <= 0) return;
    yield record;
  }
}

export function* recordsOf(file: RecordFile): Generator<Buffer> {
  const { count } = file.stat();
  for (let first = 0; first < count; first += CHUNK_RECORDS) {
    yield* file.records(first, CHUNK_RECORDS);
  }
}

function* inChunks(records: Iterable<Buffer>): Generator<Buffer> {
  const chunk: Buffer[] = [];
  for (const record of records) {
    if (chunk.push(record) === CHUNK_RECORDS) yield Buffer.concat(chunk.splice(0));
  }
  yield Buffer.concat(chunk);
}

export async function keepOriginal(files: StoreFiles, file: RecordFile): Promise<void> {
  await saveAside(files.dir, file.name.replace("/", "-"), file.chunks());
}

/** A step that keeps a copy of the file, then replaces it in one move. */
export function rewrite(
  description: string,
  file: RecordFile,
  records: () => Iterable<Buffer>,
): Step {
  return {
    description,
    async apply({ view }) {
      await keepOriginal(view.files, file);
      await replaceFile(file.path, inChunks(records()));
    },
  };
}
