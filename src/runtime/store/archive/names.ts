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
