// The command line as a person meets it: on a real terminal, which `script` provides.
import { expect, test } from "vitest";
import { BIN, cli, start } from "../support/process.js";
import { facts, linesOf, storeWith } from "../support/stores.js";

async function typed(command: string, env: Record<string, string> = {}) {
  const { stdout } = await start(["script", "-qec", command, "/dev/null"], env).finished;
  return stdout.replaceAll("\r", "").trim();
}

const onTerminal = (dir: string, words: string) =>
  typed(`node ${BIN} ${words}`, { MEMORY_DIR: dir });

test("wake prints every page on a terminal, and one page when piped or asked for JSON", async () => {
  const dir = storeWith(facts(96).map((fact) => fact.padEnd(280, "x")));
  const whole = await onTerminal(dir, "wake");
  expect([whole.match(/^#\d+ /gm).length, whole.includes("Next:")]).toEqual([96, false]);
  const next = 'Next: apocrypha_wake {"part":2,"snapshot":96}';
  expect((await cli(dir, ["wake"])).stdout).toContain(next);
  expect(JSON.parse(await onTerminal(dir, "wake --json")).text).toContain(next);
});

test("list does the same", async () => {
  const dir = storeWith(facts(200).map((fact) => fact.padEnd(280, "x")));
  const whole = await onTerminal(dir, "list");
  expect([whole.match(/^#\d+ /gm).length, whole.includes("Next:")]).toEqual([200, false]);
  expect((await cli(dir, ["list"])).stdout).toContain('Next: apocrypha_list {"part":2');
});

test.each(["sleep", "sleep --batch"])(
  "the next step of %s can be pasted, anywhere",
  async (words) => {
    const dir = storeWith(facts(2), { settled: false });
    const [, command] = /^Next: (.*)$/m.exec(await onTerminal(dir, words));
    expect(await typed(`cd / && ${command.replace("...", "Both.")}`)).toContain("Saved 1 summary.");
    expect(linesOf(dir, "TREE/2")).toEqual(["Both."]);
  },
);

test("the owner withdraws and restores with the command", async () => {
  const dir = storeWith(["Rent.", "Private.", "Tax."]);
  expect((await cli(dir, ["withdraw", "1", "2"])).stdout).toMatch(/^Withdrew #1 #2\./);
  expect((await cli(dir, ["withdraw", "--undo", "1"])).stdout).toMatch(/^Restored #1\./);
  const { stdout } = await cli(dir, ["zoom", "0-3"]);
  expect(stdout).toMatch(/^#1 \S+ Private\.\n#2 \S+ \(withdrawn\)$/m);
  expect(await cli(dir, ["withdraw", "--undo", "9"])).toMatchObject({ code: 1 });
  expect(await cli(dir, ["note"])).toMatchObject({ code: 2 });
});
