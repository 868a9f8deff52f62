// Import and export, called in this process.
import fs from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { Store } from "../../src/runtime/memory/store.js";
import { exportMemories } from "../../src/runtime/transfer/export.js";
import { importFile } from "../../src/runtime/transfer/import/import.js";
import { linesOf, tempFolder } from "./stores.js";

export const TODAY = "2026-06-30";
export const KEEP_MARKERS = { markers: "keep" };

export function fileWith(name: string, content: string | Buffer) {
  const path = join(tempFolder(), name);
  fs.writeFileSync(path, content);
  return path;
}

export async function withStore<Result>(dir: string, work: (store: Store) => Promise<Result>) {
  const store = new Store(dir);
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}

/** Gives the result, and the log's lines afterwards. */
export async function importInto(
  dir: string,
  name: string,
  content: string | Buffer,
  options = {},
) {
  const path = fileWith(name, content);
  const result = await withStore(dir, (store) =>
    importFile(store, path, { today: TODAY, ownSecrets: [], ...options }),
  );
  return { ...result, log: fs.existsSync(join(dir, "LOG.txt")) ? linesOf(dir) : [] };
}

export function importNew(name: string, content: string | Buffer, options = {}) {
  return importInto(tempFolder(), name, content, options);
}

export function exported(dir: string, format) {
  return withStore(dir, async (store) =>
    Buffer.concat([...exportMemories(await store.view(), format)]).toString(),
  );
}

export function remark(line: number, words: string | RegExp) {
  return {
    line,
    message:
      typeof words === "string" ? expect.stringContaining(words) : expect.stringMatching(words),
  };
}
