import { memoryCodec, summaryCodec } from "../../../generated/records.js";
import { saveAside } from "../../disk/durable.js";
import type { FileState, RecordFile } from "../../disk/record-file.js";
import { pad } from "../../wire.js";
import type { StoreFiles } from "../files.js";
import { checksumOf, readSeals } from "./seals.js";

/** The bytes after a file's last whole record. */
export interface Tail {
  file: RecordFile;
  position: number;
  bytes: Buffer;
  /** `whole` lacks only padding, `torn` is certainly no record, and `bare` could be either. */
  verdict: "whole" | "torn" | "bare" | "edited";
}

/** A torn write cannot hold a line ending or start with a BOM; an editor's work does. */
const EDITED = /[\r\n]|^\xEF\xBB\xBF/;
/** One space could be the gap between two words. */
const PADDING = "  ";

function readTail(
  file: RecordFile,
  state: FileState,
  judge: (record: Buffer, isPadded: boolean) => Tail["verdict"],
): Tail | undefined {
  if (state.bytes % file.width === 0) return undefined;
  const bytes = file.readBytes(state.count * file.width, state.bytes % file.width);
  const text = bytes.toString("latin1");
  const verdict = EDITED.test(text)
    ? "edited"
    : judge(pad(bytes, file.width), text.endsWith(PADDING));
  return { file, position: state.count, bytes, verdict };
}

export function readLogTail(files: StoreFiles, state: FileState): Tail | undefined {
  return readTail(files.log, state, (record, isPadded) => {
    if (memoryCodec.decode(record)?.id !== state.count) return "torn";
    const [seal] = readSeals(files, state.count, 1);
    return isPadded || seal?.checksum === checksumOf(record) ? "whole" : "bare";
  });
}

/** A summary can be written again, so a doubtful one counts as torn. */
export function readLevelTail(file: RecordFile, state: FileState): Tail | undefined {
  return readTail(file, state, (record, isPadded) =>
    isPadded && summaryCodec.decode(record) ? "whole" : "torn",
  );
}

export function completeTail({ file, position, bytes }: Tail): Promise<void> {
  const rest = pad(bytes, file.width).subarray(bytes.length);
  return file.append(position * file.width + bytes.length, rest);
}

export async function setTailAside(memoryDir: string, tail: Tail): Promise<void> {
  await saveAside(memoryDir, `torn-${tail.file.name.replace("/", "-")}`, [tail.bytes]);
  await tail.file.truncate(tail.position);
}
