import fs from "node:fs";
import { join } from "node:path";
import { ARCHIVED_FOLDERS, isArchivedName } from "../../../../schema/archive.js";
import { isFolder } from "../../disk/is-folder.js";
import { RecordFile } from "../../disk/record-file.js";

/** The files in a data folder that a backup can hold. */
export function storeFileNames(dir: string): string[] {
  const within = (folder: string): string[] =>
    isFolder(join(dir, folder))
      ? fs.readdirSync(join(dir, folder)).map((name) => folder + name)
      : [];
  return [...fs.readdirSync(dir), ...ARCHIVED_FOLDERS.flatMap(within)]
    .filter(isArchivedName)
    .sort();
}

export function byteFile(dir: string, name: string): RecordFile {
  return new RecordFile(join(dir, name), name, 1);
}

export const CHUNK_BYTES = 1024 * 1024;

export function* bytesOf(file: RecordFile): Generator<Buffer> {
  for (let position = 0; ; position += CHUNK_BYTES) {
    const chunk = file.readBytes(position, CHUNK_BYTES);
    if (chunk.length === 0) return;
    yield chunk;
  }
}
