import type { SealRecord } from "../../../generated/records.js";
import { saveAside } from "../../disk/durable.js";
import type { FileState, RecordFile, TypedFile } from "../../disk/record-file.js";
import { pad } from "../../wire.js";
import { checksumOf } from "./seals.js";

/** The bytes after a file's last whole record. */
export interface Tail {
  file: RecordFile;
  position: number;
  bytes: Buffer;
  /** The bytes with padding. */
  record: Buffer;
  /** `whole` lacks only padding, `torn` is certainly no record, and `bare` could be either. */
  verdict: "whole" | "torn" | "bare" | "edited";
}

/** A torn write cannot hold a line ending or start with a BOM; an editor's work does. */
const EDITED = /[\r\n]|^\xEF\xBB\xBF/;
/** One space could be the gap between two words. */
const PADDING = "  ";

export function readTail<Value>(
  file: TypedFile<Value>,
  { count: position, bytes: size }: FileState,
  seals?: TypedFile<SealRecord>,
): Tail | undefined {
  if (size % file.width === 0) return undefined;
  const bytes = file.readBytes(position * file.width, size % file.width);
  const record = pad(bytes, file.width);
  const text = bytes.toString("latin1");
  const tail = { file, position, bytes, record };
  if (EDITED.test(text)) return { ...tail, verdict: "edited" };
  if (!file.decode(record, position)) return { ...tail, verdict: "torn" };
  const isWhole = text.endsWith(PADDING) || seals?.at(position)?.checksum === checksumOf(record);
  return { ...tail, verdict: isWhole ? "whole" : "bare" };
}

export function completeTail({ file, position, bytes, record }: Tail): Promise<void> {
  return file.append(position * file.width + bytes.length, record.subarray(bytes.length));
}

export async function setTailAside(
  memoryDir: string,
  { file, position, bytes }: Pick<Tail, "file" | "position" | "bytes">,
): Promise<void> {
  await saveAside(memoryDir, `torn-${file.name}`, [bytes]);
  await file.truncate(position);
}
