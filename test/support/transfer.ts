// Import and export, called in this process.
import fs from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { loadConfig } from "../../src/runtime/config.js";
import { Store } from "../../src/runtime/store/store.js";
import type { OnProgress } from "../../src/runtime/progress.js";
import { exportMemories } from "../../src/runtime/export/export.js";
import { type ImportOptions, proposeImport } from "../../src/runtime/import/import.js";
import { decodeSource } from "../../src/runtime/import/source.js";
import { linesOf, tempFolder } from "./stores.js";

export const TODAY = "2026-06-30";
export const KEEP_MARKERS = { markers: "keep" } as const;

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

interface Options extends ImportOptions {
  today?: string;
  timeZone?: string;
  dryRun?: boolean;
  onProgress?: OnProgress;
}

/** Gives the proposal, and the log's lines afterwards. A pasted text has no name. */
export async function importInto(
  dir: string,
  name: string | undefined,
  content: string | Buffer,
  options: Options = {},
) {
  const { today = TODAY, timeZone = "UTC", dryRun, onProgress, ...choices } = options;
  const source = decodeSource(Buffer.from(content), name);
  const result = await withStore(dir, async (store) => {
    const config = loadConfig({ MEMORY_DIR: dir, APOCRYPHA_TIME_ZONE: timeZone });
    const services = { store, config, today: () => today, ownSecrets: () => ["our-own-secret"] };
    const proposal = await proposeImport(services, source, choices);
    return {
      ...proposal,
      added: dryRun ? proposal.toStore.length : await proposal.save(onProgress),
    };
  });
  return { ...result, log: fs.existsSync(join(dir, "LOG.txt")) ? linesOf(dir) : [] };
}

/** What a file would put into an empty store, as `date text` lines, and what it would leave out. */
export async function read(name: string | undefined, content: string | Buffer, choices = {}) {
  const proposal = await importInto(tempFolder(), name, content, { ...choices, dryRun: true });
  return {
    ...proposal,
    read: proposal.toStore.map(({ date, text }) => `${date.replace(TODAY, "today")} ${text}`),
    left: proposal.leftOut.map(({ doubt, text }) => `${doubt}: ${text}`),
  };
}

export function importNew(name: string, content: string | Buffer, options = {}) {
  return importInto(tempFolder(), name, content, options);
}

export function exported(dir: string, format, options = {}) {
  return withStore(dir, async (store) =>
    Buffer.concat([...exportMemories(await store.view(), format, options)]).toString(),
  );
}

export function remark(line: number, words: string | RegExp, choice?: string) {
  return {
    line,
    ...(choice && { choice }),
    message:
      typeof words === "string" ? expect.stringContaining(words) : expect.stringMatching(words),
  };
}
