// Checks on files that the owner names on the command line.
import fs from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { OWN_NAMES } from "../../../schema/side-files.js";
import { isFolder } from "./is-folder.js";
import { Refusal } from "../errors.js";

/** Gives the size of a file that is about to be read. */
export function checkSource(path: string): number {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Refusal(`There is no file at ${path}. Check the name.`);
  if (!stats.isFile()) throw new Refusal(`${path} is not a file. Give a file's name.`);
  return stats.size;
}

function isStoreFile(path: string, memoryDir: string): boolean {
  const real = join(fs.realpathSync.native(dirname(path)), basename(path));
  const [first = ""] = relative(fs.realpathSync.native(memoryDir), real).split(sep);
  return OWN_NAMES.some((name) => name.toLowerCase() === first.toLowerCase());
}

export function checkDestination(path: string, memoryDir: string, force = false): void {
  if (!isFolder(dirname(path))) {
    throw new Refusal(`There is no folder ${dirname(path)}. Make it first.`);
  }
  if (isStoreFile(path, memoryDir)) {
    throw new Refusal(`${path} belongs to the memory itself. Choose another place.`);
  }
  const stats = fs.lstatSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) throw new Refusal(`${path} is not a file. Give a file's name.`);
  if (stats && !force) {
    throw new Refusal(`${path} exists already. Choose another name, or add --force to replace it.`);
  }
}
