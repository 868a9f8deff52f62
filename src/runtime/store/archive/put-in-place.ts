import fs from "node:fs";
import { dirname, join } from "node:path";
import { RESTORE_FOLDER, SECRET_FILES } from "../../../../schema/archive.js";
import { FILES } from "../../../../schema/files.js";
import { ensureFolder, saveAside, syncFolder } from "../../disk/durable.js";
import { moveFile } from "../../disk/move-file.js";
import { Refusal } from "../../errors.js";
import type { Store } from "../store.js";
import { byteFile, storeFileNames } from "./names.js";

type WriteBytes = (name: string, position: number, bytes: Buffer) => void;

export interface Placed {
  /** Where files that were in the way went, within the data folder. */
  setAside: string[];
  /** How many memories the folder's seals knew of beforehand. */
  sealedBefore: number;
}

export function checkNoMemories({ files }: Store): void {
  if (files.log.stat().bytes === 0) return;
  throw new Refusal(
    `${files.dir} holds memories already, and restore never replaces any. Set MEMORY_DIR to an empty folder.`,
  );
}

/** Seals and summaries of a lost log must not meet the restored one. Secrets stay unless replaced. */
async function setStaleAside(dir: string, incoming: string[]): Promise<string[]> {
  const saved: string[] = [];
  const unfinished = fs.existsSync(join(dir, FILES.unfinished)) ? [FILES.unfinished] : [];
  for (const name of [...storeFileNames(dir), ...unfinished]) {
    if (name === FILES.log || (SECRET_FILES.includes(name) && !incoming.includes(name))) continue;
    const file = byteFile(dir, name);
    saved.push(await saveAside(dir, `before-restore-${name}`, file.chunks()));
    // Grants stay until they are replaced, so that a restore that is run again knows the revoked.
    if (!SECRET_FILES.includes(name)) file.remove();
    await syncFolder(dirname(file.path));
  }
  return saved;
}

/** The log goes last: until it is there the folder holds no memories, so restore can run again. */
async function moveIn(stage: string, dir: string, names: string[]): Promise<void> {
  const isLog = (name: string): number => Number(name === FILES.log);
  for (const name of names.toSorted((one, other) => isLog(one) - isLog(other))) {
    const path = join(dir, name);
    await ensureFolder(dirname(path));
    await moveFile(join(stage, name), path);
    await syncFolder(dirname(path));
  }
}

/** Makes the named files, as `fill` writes them in a staging folder, those of a store that holds no memories. */
export function putInPlace(
  store: Store,
  names: string[],
  fill: (write: WriteBytes, stage: string) => Promise<void>,
): Promise<Placed> {
  return store.exclusive(async ({ view }) => {
    checkNoMemories(store);
    const stage = join(store.dir, RESTORE_FOLDER);
    const clearStage = (): void => fs.rmSync(stage, { recursive: true, force: true });
    clearStage();
    try {
      for (const name of names) await byteFile(stage, name).create();
      await fill((name, position, bytes) => byteFile(stage, name).put(position, bytes), stage);
      for (const name of names) await byteFile(stage, name).sync();
      const setAside = await setStaleAside(store.dir, names);
      await moveIn(stage, store.dir, names);
      return { setAside, sealedBefore: view.sealed };
    } finally {
      clearStage();
    }
  });
}
