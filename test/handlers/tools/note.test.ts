import fs from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { nextCallOf } from "../../support/assistant.js";
import { openMemory } from "../../support/memory.js";
import { SECRETS, TOKEN } from "../../support/process.js";
import { facts, linesOf, storeWith } from "../../support/stores.js";

afterEach(() => vi.restoreAllMocks());
const setNow = (time: string) => vi.spyOn(Date, "now").mockReturnValue(Date.parse(time));

test.each([
  ["Asia/Seoul", "2026-03-05"],
  ["America/Los_Angeles", "2026-03-04"],
])("writes one padded record, dated in %s", async (zone, date) => {
  setNow("2026-03-04T16:00:00Z");
  const { dir, call } = await openMemory(undefined, { APOCRYPHA_TIME_ZONE: zone });
  expect((await call("note", { text: " Rent\nis 9. " })).text).toMatch(
    /^Saved as #0\.\nIt has no topic\..*$/,
  );
  expect(fs.readFileSync(join(dir, "LOG.txt"), "utf8")).toBe(
    `#0 ${date} Rent is 9.${" ".repeat(295)}\n`,
  );
});

test("gives only the first task, and points to batches from three pending", async () => {
  const { call } = await openMemory(storeWith(facts(2), { settled: false }));
  expect((await call("note", { text: "Third." })).text).toMatch(/\n1 compression pending\.\n/);
  const three = await call("note", { text: "Fourth.", topic: "work" });
  expect(three.text).toMatch(
    /^Saved as #3, topic work\.\n3 compressions pending\..*\{"batch":true\}/,
  );
  expect(three.text.match(/"range"/g)).toHaveLength(1);
  expect(nextCallOf(three).given.range).toBe("0-1");
});

test("the newest text again is a retry on the same day, and a new memory on the next", async () => {
  const { dir, call } = await openMemory(undefined, { APOCRYPHA_TIME_ZONE: "UTC" });
  setNow("2026-03-04T10:00:00Z");
  await call("note", { text: "Paid rent." });
  const sync = vi.spyOn(fs, "fdatasync");
  expect((await call("note", { text: "Paid  rent." })).text).toMatch(/^Already saved as #0\./);
  expect(sync).toHaveBeenCalledTimes(1);
  setNow("2026-03-05T10:00:00Z");
  await call("note", { text: "Paid rent." });
  expect(linesOf(dir)).toEqual(["#0 2026-03-04 Paid rent.", "#1 2026-03-05 Paid rent."]);
});

test("fifty at once get fifty ids, each its own text's", async () => {
  const { dir, call } = await openMemory();
  const texts = facts(50);
  const replies = await Promise.all(texts.map((text) => call("note", { text })));
  const stored = linesOf(dir).map((line) => line.replace(/^#\d+ \S+ /, ""));
  expect(replies.map(({ text }) => stored[Number(/#(\d+)/.exec(text)[1])])).toEqual(texts);
});

test.each([
  ["Card 4111 1111 1111 1111", "payment card"],
  [`The token is ${TOKEN}.`, "own secrets"],
])("%j is refused with the reason, and not repeated", async (text, reason) => {
  const { dir, call } = await openMemory(undefined, SECRETS);
  const reply = await call("note", { text });
  expect(reply).toEqual({ isError: true, text: expect.stringContaining(reason) });
  expect(reply.text).not.toMatch(/4111|static-token/);
  expect(fs.existsSync(join(dir, "LOG.txt"))).toBe(false);
});

test.runIf(process.platform !== "win32")(
  "makes private files and leaves others alone",
  async () => {
    const { dir, call } = await openMemory();
    fs.writeFileSync(join(dir, "config"), "theirs", { mode: 0o644 });
    await call("note", { text: "One." });
    await call("note", { text: "Two." });
    await call("sleep", { range: "0-1", summary: "Both." });
    const names = fs.readdirSync(dir, { recursive: true }) as string[];
    const modes = names.map((name) => [name, fs.statSync(join(dir, name)).mode & 0o777]);
    expect(Object.fromEntries(modes)).toMatchObject({
      ".lock": 0o600,
      "LOG.txt": 0o600,
      "SEALS.txt": 0o600,
      TREE: 0o700,
      "TREE/2": 0o600,
    });
    expect(fs.readFileSync(join(dir, "config"), "utf8")).toBe("theirs");
  },
);
