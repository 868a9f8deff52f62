import fs from "node:fs";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { FILES } from "../../../../schema/files.js";
import { type Manifest, RESTORE_FOLDER, SECRET_FILES } from "../../../../schema/backup.js";
import { ensureFolder, saveAside, syncFolder } from "../../disk/durable.js";
import { RecordFile } from "../../disk/record-file.js";
import { Refusal } from "../../errors.js";
import type { Store } from "../../memory/store.js";
import type { OnProgress } from "../../progress.js";
import { checkSource } from "../user-files.js";
import { readArchive, TAR_BLOCK } from "./read-archive.js";
import { byteFile, storeFileNames } from "./snapshot.js";

export interface RestoreResult {
  manifest: Manifest;
  /** Where files that were in the way went, within the data folder. */
  setAside: string[];
  /** How many memories the folder's seals knew of beforehand. */
  sealedBefore: number;
}

function checkNoMemories({ files }: Store): void {
  if (files.log.stat().bytes === 0) return;
  throw new Refusal(
    `${files.dir} holds memories already, and restore never replaces any. Set MEMORY_DIR to an empty folder.`,
  );
}

async function unpack(
  path: string,
  manifest: Manifest,
  stage: string,
  onProgress: OnProgress,
): Promise<void> {
  for (const { name } of manifest.files) await byteFile(stage, name).create();
  const again = await readArchive(path, {
    onData: (name, position, bytes) => byteFile(stage, name).put(position, bytes),
    onProgress,
  });
  if (!isDeepStrictEqual(again, manifest)) {
    throw new Refusal("The archive changed while it was being read. Try again.");
  }
  for (const { name } of manifest.files) await byteFile(stage, name).sync();
}

/** Seals and summaries of a lost log must not meet the restored one. Secrets stay unless replaced. */
async function setStaleAside(dir: string, incoming: string[]): Promise<string[]> {
  const saved: string[] = [];
  for (const name of storeFileNames(dir)) {
    if (name === FILES.log || (SECRET_FILES.includes(name) && !incoming.includes(name))) continue;
    const file = new RecordFile(join(dir, name), name, TAR_BLOCK);
    saved.push(await saveAside(dir, `before-restore-${name.replace("/", "-")}`, file.chunks()));
    file.remove();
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
    fs.renameSync(join(stage, name), path);
    await syncFolder(dirname(path));
  }
}

export async function restore(
  store: Store,
  path: string,
  onProgress?: OnProgress,
): Promise<RestoreResult> {
  checkSource(path);
  checkNoMemories(store);
  const manifest = await readArchive(path, {
    onProgress: (done, total) => onProgress?.(done, 2 * total),
  });
  return store.exclusive(async ({ view }) => {
    checkNoMemories(store);
    const stage = join(store.dir, RESTORE_FOLDER);
    const clearStage = (): void => fs.rmSync(stage, { recursive: true, force: true });
    clearStage();
    try {
      await unpack(path, manifest, stage, (done, total) => onProgress?.(total + done, 2 * total));
      const names = manifest.files.map(({ name }) => name);
      const setAside = await setStaleAside(store.dir, names);
      await moveIn(stage, store.dir, names);
      return { manifest, setAside, sealedBefore: view.sealed };
    } finally {
      clearStage();
    }
  });
}
