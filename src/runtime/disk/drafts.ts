// `replaceFile` writes a draft beside the file, which a kill or a power cut leaves behind.
import fs from "node:fs";
import { join } from "node:path";
import { FILES } from "../../../schema/files.js";
import { DRAFT_ENDING } from "./durable.js";
import { isFolder } from "./is-folder.js";
import { tryLock } from "./lock.js";
import { lockPathOf } from "./side-file.js";

/** Drafts of our own files, by their names within the data folder. */
export function findDrafts(memoryDir: string): string[] {
  const draftsIn = (folder: string): string[] =>
    isFolder(folder) ? fs.readdirSync(folder).filter((name) => DRAFT_ENDING.test(name)) : [];
  const ours: string[] = Object.values(FILES);
  return [
    ...draftsIn(memoryDir).filter((name) => ours.includes(name.replace(DRAFT_ENDING, ""))),
    ...draftsIn(join(memoryDir, FILES.tree)).map((name) => `${FILES.tree}/${name}`),
  ];
}

/** Needs the memory's lock. A side file's draft stays while its writer holds that file's lock. */
export function removeDraft(memoryDir: string, name: string): void {
  const lockPath = lockPathOf(memoryDir, name.replace(DRAFT_ENDING, ""));
  const lock = fs.existsSync(lockPath) ? tryLock(lockPath) : "none";
  if (lock === undefined) return;
  try {
    fs.rmSync(join(memoryDir, name), { force: true });
  } finally {
    if (lock !== "none") fs.closeSync(lock);
  }
}
