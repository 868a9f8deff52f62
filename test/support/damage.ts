// What editors, crashes and disks do to files, and a store to do it to.
import fs from "node:fs";
import { join } from "node:path";
import { applyRepair, planRepair } from "../../src/runtime/store/damage/repair.js";
import { verify } from "../../src/runtime/store/damage/verify.js";
import { openMemory } from "./memory.js";
import { storeWith } from "./stores.js";

/** Rewrites a file, read as Latin-1 so that every byte survives, and renames it into place. */
export function edit(dir: string, name: string, change: (bytes: string) => string) {
  const path = join(dir, name);
  fs.writeFileSync(`${path}~`, change(fs.readFileSync(path, "latin1")), "latin1");
  fs.renameSync(`${path}~`, path);
}

export function splice(at: number, remove: number, insert = "") {
  return (bytes: string) => bytes.slice(0, at) + insert + bytes.slice(at + remove);
}

export const RESHAPINGS = {
  CRLF: (bytes: string) => bytes.replaceAll("\n", "\r\n"),
  BOM: (bytes: string) => `\xEF\xBB\xBF${bytes}`,
  padding: (bytes: string) => bytes.replace(/ +\n/g, "\n"),
};

export function savedFiles(dir: string) {
  const folder = join(dir, "SAVED");
  const names = fs.existsSync(folder) ? fs.readdirSync(folder) : [];
  return names.map((name) => fs.readFileSync(join(folder, name), "latin1"));
}

/** Long texts, so that a cut at a multiple of 320 in a reshaped log lands in one. */
export function longFacts(count: number) {
  const filler = "월세와 보증금 à ".repeat(10);
  return Array.from({ length: count }, (_, id) => `Rent ${id} is 920,000. ${filler}End à`);
}

/** An open, settled store whose memories are all sealed. */
export async function sealedMemory(drafts: string[]) {
  const memory = await openMemory(storeWith(drafts));
  const { store } = memory.services;
  await store.view();
  await store.close();
  const repair = (options = {}) =>
    store.exclusive(async (transaction) => {
      const steps = planRepair(transaction.view, options);
      await applyRepair(transaction, steps);
      return steps.map(({ description }) => description).join("\n");
    });
  return { ...memory, repair, verify: () => verify(store) };
}
