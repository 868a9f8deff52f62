import fs from "node:fs";

/** Files that root made in such a folder would lock its owner out. */
export function isRootInOthersFolder(dir: string): boolean {
  return process.getuid?.() === 0 && (fs.statSync(dir, { throwIfNoEntry: false })?.uid ?? 0) !== 0;
}
