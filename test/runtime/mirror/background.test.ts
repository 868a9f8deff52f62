import { expect, onTestFinished, test, vi } from "vitest";
import { startMirror } from "../../../src/runtime/mirror/background.js";
import { CREDENTIALS } from "../../support/google.js";
import { ERRORS } from "../../support/google-errors.js";
import { docOf, setMirrorTiming, synced, unsynced } from "../../support/mirror.js";
import { appendLog, facts } from "../../support/stores.js";

const QUICK = { quiet: 5, poll: 5, firstRetry: 10 };
const NEVER = 3_600_000;

const soon = (check: () => unknown) => vi.waitFor(check, { timeout: 20_000, interval: 5 });

function follow({ services: { config, store, log }, doc, dir }, timing = {}) {
  setMirrorTiming({ ...QUICK, ...timing });
  const job = startMirror(config, store, log);
  onTestFinished(() => job.close());
  return () => soon(() => expect(doc.lines()).toEqual(docOf(dir)));
}

test("a note nudges it, and a burst goes as one write", async () => {
  const setUp = await unsynced(facts(1));
  const caughtUp = follow(setUp, { poll: NEVER, quiet: 1_500 });
  await soon(() => expect(setUp.logs.join()).toContain("up to date"));
  for (const text of ["One.", "Two.", "Three."]) await setUp.call("note", { text });
  await caughtUp();
  expect(setUp.google.callsOf("write")).toHaveLength(2);
});

test("another process's memories arrive, and a hand edit heals with no note", async () => {
  const setUp = await unsynced(facts(1));
  const caughtUp = follow(setUp, { pollDoc: 50 });
  await caughtUp();
  appendLog(setUp.dir, ["From elsewhere."]);
  await caughtUp();
  setUp.doc.edit((text) => `Milk\n${text}`);
  await caughtUp();
  await soon(() => expect(setUp.logs.join()).toContain("SAVED/"));
});

test("it backs off through an outage, logs it once and quotes no secret or memory", async () => {
  const setUp = await unsynced(["Rent is 920."]);
  setUp.google.failNext("write", ...Array(4).fill(ERRORS.quota));
  await follow(setUp)();
  const times = setUp.google.callsOf("write").map(({ at }) => at);
  expect(times[4] - times[3]).toBeGreaterThan(75);
  expect(setUp.logs.filter((line) => line.includes("quota is used up"))).toHaveLength(1);
  for (const text of ["Rent", "access-", ...Object.values(CREDENTIALS)]) {
    expect(setUp.logs.join()).not.toContain(text);
  }
});

test("it leaves a lasting problem alone until a sync by hand has worked", async () => {
  const setUp = await synced(facts(1));
  setUp.google.failNext("token", ERRORS.deadToken);
  const caughtUp = follow(setUp, { lastingRetry: NEVER });
  await soon(() => expect(setUp.logs.join()).toContain("oauth:google"));
  await setUp.call("note", { text: "While it is down." });
  expect(setUp.google.calls).toHaveLength(1);
  await setUp.sync();
  await setUp.call("note", { text: "After." });
  await caughtUp();
});
