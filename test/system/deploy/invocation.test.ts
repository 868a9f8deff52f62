// Quoted commands, typed into real shells. Needs root.
import fs from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { commandPrefix, quoteArgument } from "../../../src/runtime/invocation.js";
import { PWSH, QUIET_PWSH } from "../../support/deploy/alpha.js";
import { mustRun, run } from "../../support/deploy/project.js";
import { BIN, cli } from "../../support/process.js";
import { appendLog, facts, storeWith, tempFolder } from "../../support/stores.js";

const AWKWARD = [
  "two words",
  "Mina's",
  "it’s $HOME",
  "a`b;c&d",
  "C:\\Users\\민아",
  "50%",
  "~",
  "“x”",
];

test.for([
  { platform: "linux", shell: ["sh", "-c"] },
  { platform: "win32", shell: [PWSH, "-NoProfile", "-Command"] },
])("arguments quoted for $platform arrive whole", async ({ platform, shell }) => {
  const quoted = AWKWARD.map((word) => quoteArgument(word, platform)).join(" ");
  const line = `node -p 'JSON.stringify(process.argv.slice(1))' ${quoted}`;
  expect(JSON.parse(await mustRun([...shell, line], "/", QUIET_PWSH))).toEqual(AWKWARD);
});

test("the prefix reaches this store from any folder, by name only if that name is ours", async () => {
  const MEMORY_DIR = join(tempFolder(), "Mina's memory");
  fs.mkdirSync(MEMORY_DIR);
  appendLog(MEMORY_DIR, facts(3));
  const [ours, theirs, lent] = [tempFolder(), tempFolder(), join(tempFolder(), "node_modules")];
  fs.mkdirSync(lent);
  for (const folder of [ours, lent]) fs.symlinkSync(BIN, join(folder, "apocrypha"));
  fs.writeFileSync(join(theirs, "apocrypha"), "");

  for (const [folder, first] of [
    [ours, "apocrypha"],
    [theirs, "node"],
    [lent, "node"],
  ]) {
    const env = { PATH: `${folder}:${dirname(process.execPath)}:/bin` };
    const prefix = commandPrefix({ MEMORY_DIR }, env);
    expect(prefix.split(" ")[0]).toBe(first);
    const status = await mustRun(["sh", "-c", `${prefix} status --json`], "/", env);
    expect(JSON.parse(status)).toMatchObject({ folder: MEMORY_DIR, memories: 3 });
  }
});

test("each remedy for a damaged store mends that store, typed as printed", async () => {
  for (const command of ["status", "doctor", "verify", "note New"]) {
    const dir = storeWith(facts(4));
    fs.truncateSync(join(dir, "LOG.txt"), 900);
    const { stdout, stderr } = await cli(dir, command.split(" "), { PORT: "0" });
    const [, remedy = ""] = /^ {2}(\S.* repair)$/m.exec(stdout + stderr) ?? [];
    await mustRun(["sh", "-c", remedy], "/", { XDG_DATA_HOME: tempFolder() });
    expect([command, (await cli(dir, ["verify"])).code]).toEqual([command, 0]);
  }
});

test.for([
  ["status", 0],
  ["verify", 1],
  ["repair", 1],
  ["backup b.tar.gz", 1],
])("%s names a missing folder, and does not make it", async ([command, code]) => {
  const XDG_DATA_HOME = tempFolder();
  const result = await run([BIN, ...command.split(" ")], XDG_DATA_HOME, { XDG_DATA_HOME });
  expect(result.stdout + result.stderr).toContain(`no memory at ${XDG_DATA_HOME}/apocrypha.`);
  expect([result.code, fs.readdirSync(XDG_DATA_HOME)]).toEqual([code, []]);
});

test("no command leaves root's files in another user's store", async () => {
  const dir = storeWith(facts(4));
  await mustRun(["chown", "-R", "nobody", dir]);
  const file = join(tempFolder(), "file");
  const commands = [
    ..."serve status verify repair connect clients wake brief compress mirror export".split(" "),
    "forget 0-1",
    "note Hello",
    "withdraw 1",
    `backup-daily ${dirname(file)}`,
    ...["backup", "restore", "import"].map((name) => `${name} ${file}`),
  ];
  for (const command of commands) {
    const { code, stderr } = await cli(dir, command.split(" "), { PORT: "0" });
    expect([command, code, stderr]).toEqual([command, 1, expect.stringContaining("another user")]);
  }
  expect((await cli(dir, ["doctor"], { PORT: "0" })).stdout).toContain("another user");
  expect(await mustRun(["find", dir, "-user", "root"])).toBe("");
});
