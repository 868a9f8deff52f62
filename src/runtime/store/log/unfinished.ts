// Several memories go into the log in one write, which a kill or a full disk can cut short. So the
// same bytes are first left in a file of their own, and whoever finds the log ending in a part of
// them adds the rest. That file is not synced: it only has to outlive the process.
import type { StoreFiles } from "../files.js";

export interface Unfinished {
  /** The log's size now. */
  position: number;
  /** Empty if the write was never begun, or was finished. */
  rest: Buffer;
}

export async function appendWhole(files: StoreFiles, size: number, bytes: Buffer): Promise<void> {
  try {
    files.unfinished.remove();
    files.unfinished.put(0, bytes);
    await files.log.append(size, bytes);
  } finally {
    // If the log could not be cut back, the file is still needed.
    const written = files.log.stat().bytes - size;
    if (written <= 0 || written >= bytes.length) files.unfinished.remove();
  }
}

export function findUnfinished(files: StoreFiles, position: number): Unfinished | undefined {
  if (!files.unfinished.stat().exists) return undefined;
  const bytes = Buffer.concat([...files.unfinished.chunks()]);
  const { width } = files.log;
  const start = (files.unfinished.decode(bytes.subarray(0, width), 0)?.id ?? Infinity) * width;
  const written = position - start;
  // A power cut may have left only a part of this file, or zeros in it.
  const isWhole = bytes.length % width === 0 && !bytes.includes(0);
  const isCut =
    isWhole &&
    written > 0 &&
    written < bytes.length &&
    files.log.readBytes(start, written).equals(bytes.subarray(0, written));
  return { position, rest: bytes.subarray(isCut ? written : bytes.length) };
}

export async function finish(files: StoreFiles, { position, rest }: Unfinished): Promise<void> {
  if (rest.length > 0) await files.log.append(position, rest);
  files.unfinished.remove();
}
