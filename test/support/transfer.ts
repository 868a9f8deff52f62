// Import and export, called in this process.
import fs from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { loadConfig } from "../../src/runtime/config.js";
import { Store } from "../../src/runtime/store/store.js";
import type { OnProgress } from "../../src/runtime/progress.js";
import { exportMemories } from "../../src/runtime/export/export.js";
import { entriesOf } from "../../src/runtime/import/entries.js";
import { type ImportOptions, proposeImport } from "../../src/runtime/import/import.js";
import { readSource } from "../../src/runtime/import/read.js";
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

/** Gives the proposal, and the log's lines afterwards. A pasted text has no name. */
export async function importInto(
  dir: string,
  name: string | undefined,
  content: string | Buffer,
  options: ImportOptions & { today?: string; dryRun?: boolean; onProgress?: OnProgress } = {},
) {
  const { today = TODAY, dryRun, onProgress, ...choices } = options;
  const source = decodeSource(Buffer.from(content), name);
  const result = await withStore(dir, async (store) => {
    const config = loadConfig({ MEMORY_DIR: dir, APOCRYPHA_TIME_ZONE: "UTC" });
    const services = { store, config, today: () => today, ownSecrets: () => ["our-own-secret"] };
    const proposal = await proposeImport(services, source, choices);
    return { ...proposal, added: dryRun ? proposal.missing : await proposal.save(onProgress) };
  });
  return { ...result, log: fs.existsSync(join(dir, "LOG.txt")) ? linesOf(dir) : [] };
}

/** What a file would store, as `date text` lines, with no store involved. */
export function read(name: string | undefined, content: string | Buffer, choices = {}) {
  const rules = { today: TODAY, timeZone: "UTC", ownSecrets: ["our-own-secret"], ...choices };
  const reading = readSource(decodeSource(Buffer.from(content), name), rules);
  const { entries } = entriesOf(reading);
  const inOrder = (remarks) => remarks.sort((one, other) => one.line - other.line);
  return {
    read: entries.map(({ date, text }) => `${date} ${text}`.replace(TODAY, "today")),
    problems: inOrder(reading.problems),
    warnings: inOrder(reading.warnings),
    isReshaped: reading.isReshaped,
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
