import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { httpCaller } from "../../support/clients.js";
import { command } from "../../support/command.js";
import { edit, RESHAPINGS } from "../../support/damage.js";
import { cli, serveProcess } from "../../support/process.js";
import { facts, linesOf, snapshotOf, storeWith, tempFolder } from "../../support/stores.js";

test("the built server and command start, share a store and exit", async ({ onTestFinished }) => {
  const dir = storeWith(["Rent is 850."]);
  const server = await serveProcess(dir);
  onTestFinished(() => server.stop().then());
  expect((await httpCaller(server.base)("note", { text: "No debts." })).text).toMatch(
    /^Saved as #1/,
  );
  expect(await cli(dir, ["wake"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("No debts."),
  });
});

test("the tools take words and flags, and a refusal exits 1", async () => {
  const dir = storeWith(facts(3));
  const note = await command(dir, [
    "note",
    "Rent",
    "rose.",
    "--replaces",
    "0",
    "--replaces=#1",
    "--pin",
  ]);
  expect(note).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Saved as #3/) });
  expect(linesOf(dir)[3]).toMatch(/ \[pin\] \[replaces #0 #1\] Rent rose\.$/);
  expect(await command(dir, ["wake"])).toMatchObject({ code: 1, stdout: "" });
  const sleep = await command(dir, ["sleep", "2-3", "Rent", "rose.", "--json"]);
  expect(JSON.parse(sleep.stdout).ok).toBe(true);
  expect(linesOf(dir, "TREE/2")[1]).toBe("Rent rose.");
});

test("a word after -- is text, though it looks like a flag", async () => {
  const dir = tempFolder();
  const refused = await command(dir, ["zoom", "--", "--json"]);
  expect(refused).toMatchObject({ code: 1, stdout: "" });
  expect((await command(dir, ["note", "--", "Write", "--pin", "false"])).code).toBe(0);
});

test("wrong usage exits 2, and --version names the package's", async () => {
  const dir = tempFolder();
  const version = await command(dir, ["--version"]);
  expect(version.stdout.trim()).toBe(JSON.parse(fs.readFileSync("package.json", "utf8")).version);
  for (const args of [[], ["note"], ["wake", "--colour"]]) {
    expect((await command(dir, args)).code).toBe(2);
  }
});

test("a note takes its dates and topic as flags, and a label can be taken off", async () => {
  const dir = tempFolder();
  const run = (words: string) => command(dir, words.split(" "));
  await run("note Rent is 900. --topic housing --from 2026-01 --until 2099-01-25 --every month");
  await run("note Paid the dentist. --past");
  expect((await run("list")).stdout).not.toContain("dentist");
  expect((await run("label 1 --no-past --topic health")).code).toBe(0);
  expect(linesOf(dir).map((line) => line.replace(/^\S+ \S+ /, ""))).toEqual([
    "[until 2099-01-25] [from 2026-01-01] [every month] [topic housing] Rent is 900.",
    "[past] Paid the dentist.",
    "[topic health] [notpast] [labels #1]",
  ]);
  expect((await run("list health")).stdout).toMatch(/^1 current memory.*\nHealth:\n#1 /m);
  expect((await run("zoom 0")).stdout).toMatch(/^The history of #0/);
  expect((await run("zoom 9")).code).toBe(1);
});

test("a list may be given in parts, and any other option only once", async () => {
  const dir = storeWith(facts(4));
  const parts = await command(dir, ["withdraw", "--ids", "0,1", "--ids", "3"]);
  expect(parts.stdout).toMatch(/^Withdrew #0 #1 #3\./);
  const twice = await command(dir, ["note", "--text", "Rent rose.", "--text", "Moved."]);
  expect(twice).toMatchObject({ code: 2, stderr: expect.stringContaining("only once") });
  expect(linesOf(dir)).toHaveLength(5);
});

test.for([
  ["export --format pdf", "Allowed choices are txt"],
  ["backup-daily folder --keep 0", "The count must be a whole number from 1 up."],
  ["note Rent rose. --pin false", "write --pin or --no-pin"],
  ["label 1", "missing 'topic' or 'past'"],
  ["clients add", "missing required argument 'name'"],
])("%s is wrong usage, and names the cause", async ([words, cause]) => {
  const dir = tempFolder();
  const { code, stderr } = await command(dir, words.split(" "));
  expect([code, stderr, fs.readdirSync(dir)]).toEqual([2, expect.stringContaining(cause), []]);
});

test("verify exits 1 on damage, a dry run changes nothing, and repair mends it", async () => {
  const dir = storeWith(facts(3));
  const sound = snapshotOf(dir);
  edit(dir, "LOG.txt", RESHAPINGS.CRLF);
  const verify = await command(dir, ["verify"]);
  const dryRun = await command(dir, ["repair", "--dry-run"]);
  expect(verify).toMatchObject({ code: 1, stdout: expect.stringContaining("CRLF") });
  expect(dryRun.stdout).toContain("Lay the lines of LOG.txt out again");
  expect(fs.existsSync(join(dir, "SAVED"))).toBe(false);
  expect((await command(dir, ["repair"])).code).toBe(0);
  expect(snapshotOf(dir)).toEqual(sound);
});
