// A store, a stand-in for Google and the mirror between them, all in this process.
import fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { MIRROR_TIMING } from "../../schema/mirror.js";
import { Mirror } from "../../src/runtime/mirror/sync.js";
import { mirrorStatus } from "../../src/runtime/mirror/status.js";
import { GoogleStandIn } from "./google.js";
import { openMemory } from "./memory.js";
import { type Draft, linesOf, storeWith } from "./stores.js";

export const HEADING = expect.stringMatching(/^Apocrypha: a copy of your memory, newest first\./);

/** For the running test. Writes are not spaced, unless it says so. */
export function setMirrorTiming(timing: Partial<typeof MIRROR_TIMING>) {
  for (const [name, value] of Object.entries({ betweenWrites: 0, ...timing })) {
    vi.spyOn(MIRROR_TIMING, name as keyof typeof MIRROR_TIMING, "get").mockReturnValue(value);
  }
}

/** Closed when the test ends. */
export async function testGoogle() {
  const google = await new GoogleStandIn().listen();
  onTestFinished(() => google.close());
  return google;
}

/** What the Doc should hold for a log of ordinary text that fits in it. */
export function docOf(dir: string) {
  return [HEADING, ...linesOf(dir).reverse()];
}

/** The text of every file that was saved aside. */
export function savedIn(dir: string) {
  const folder = join(dir, "SAVED");
  const names = fs.existsSync(folder) ? fs.readdirSync(folder) : [];
  return names.map((name) => fs.readFileSync(join(folder, name), "utf8"));
}

/** One process's mirror. A second one on the same folder is a restart, or another process. */
export async function mirrorOn(dir: string, env: Record<string, string>, timing = {}) {
  const memory = await openMemory(dir, env);
  const { config, store } = memory.services;
  setMirrorTiming(timing);
  const mirror = new Mirror(config, store);
  return {
    ...memory,
    sync: () => mirror.sync(),
    takeOver: () => mirror.sync({ takeOver: true }),
    status: async () => mirrorStatus(config, (await store.view()).count),
  };
}

export async function unsynced(drafts: Draft[], timing = {}) {
  const google = await testGoogle();
  const dir = storeWith(drafts, { settled: false });
  return { google, doc: google.doc, ...(await mirrorOn(dir, google.env, timing)) };
}

/** After a first sync, whose calls are forgotten. */
export async function synced(drafts: Draft[], timing = {}) {
  const setUp = await unsynced(drafts, timing);
  expect((await setUp.sync()).problem).toBeUndefined();
  setUp.google.calls = [];
  return setUp;
}
