// The install sequence in temporary folders, with `nobody` for the service's user. Needs root.
import fs from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { httpCaller } from "../../support/clients.js";
import { mustRun, projectRepository, ROOT, run, shipped } from "../../support/deploy/project.js";
import { environmentOf, execStart, valuesOf } from "../../support/deploy/unit.js";
import { SECRETS, serveProcess } from "../../support/process.js";
import { appendLog, linesOf, makeFolder, removeFolder, tempFolder } from "../../support/stores.js";

const SERVICE = "apocrypha.service";
const BACKUP = "apocrypha-backup.service";
const NOBODY = 65534;
const AS_NOBODY = [
  "setpriv",
  `--reuid=${NOBODY}`,
  `--regid=${NOBODY}`,
  "--clear-groups",
  "--no-new-privs",
];
const BARE = { PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, HOME: "/nonexistent" };

let dir, code;

beforeAll(async () => {
  if (process.getuid() !== 0)
    throw new Error("Run this test as root: it switches to another user.");
  dir = makeFolder();
  fs.chmodSync(dir, 0o755);
  code = join(dir, "srv");
  // Under the strictest umask, which would hide everything from the service.
  const install = 'umask 077 && git clone -q "$0" "$1" && cd "$1" && npm ci --omit=dev';
  await mustRun(["sh", "-c", install, projectRepository(join(dir, "origin")), code]);
});
afterAll(() => removeFolder(dir));

/** What StateDirectory would make, around a log that was there before. */
async function stateFolders() {
  const state = fs.mkdtempSync(join(dir, "state-"));
  const [memory, backups] = valuesOf(BACKUP, "StateDirectory")[0]
    .split(" ")
    .map((name) => join(state, name));
  for (const folder of [memory, backups]) fs.mkdirSync(folder);
  appendLog(memory, ["Rent is 900."]);
  await mustRun(["chown", "-R", `${NOBODY}:${NOBODY}`, state]);
  return { state, memory, backups };
}

/** Expands groups such as @system-service, by systemd's own tables. */
async function systemCalls(names: string[]): Promise<string[]> {
  const groups = names.filter((name) => name.startsWith("@"));
  if (groups.length === 0) return names;
  const listing = await mustRun(["systemd-analyze", "syscall-filter", ...groups]);
  const members = listing.match(/(?<=^ +)[@\w-]+$/gm);
  return [...names.filter((name) => !groups.includes(name)), ...(await systemCalls(members))];
}

test("systemd-analyze accepts the units, and gives the score that the docs state", async () => {
  const units = [SERVICE, BACKUP, "apocrypha-backup.timer"].map((name) =>
    join(ROOT, "deploy", name),
  );
  expect(await run(["systemd-analyze", "verify", ...units])).toEqual({
    code: 0,
    stdout: "",
    stderr: "",
  });
  const report = await mustRun(["systemd-analyze", "security", "--offline=true", units[0]]);
  const score = /Overall exposure level for \S+ (\d\.\d OK)/.exec(report)[1];
  expect(fs.readFileSync(join(ROOT, "docs/deploy.md"), "utf8")).toContain(score);
});

test("ExecStart serves as another user, keeps the log, and stays within the unit's filters", async () => {
  const { state, memory } = await stateFolders();
  const trace = join(tempFolder(), "trace");
  const strace = ["strace", "--daemonize", "--follow-forks", "--user=nobody", "--output", trace];
  const env = { ...environmentOf(SERVICE, state), ...BARE };
  const server = await serveProcess(memory, env, [...strace, ...execStart(SERVICE, code)]);
  onTestFinished(() => server.stop());
  const call = httpCaller(server.base);

  expect((await call("note", { text: "Runway is 5 months." })).text).toContain("#1");
  expect((await call("recall", { pattern: "rent" })).text).toContain("Rent is 900.");
  expect((await call("search", { query: "runway" })).text).toContain("Runway is 5 months.");
  expect((await server.stop()).code).toBe(0);
  expect(linesOf(memory)).toHaveLength(2);
  expect(fs.statSync(join(memory, "SEALS.txt")).uid).toBe(NOBODY);

  const traced = fs.readFileSync(trace, "utf8");
  const used = [...new Set(traced.match(/(?<=^\d+ +)\w+(?=\()/gm))];
  const filters = valuesOf(SERVICE, "SystemCallFilter").map((line) => line.replace("~", ""));
  const [allowed, denied] = await Promise.all(filters.map((line) => systemCalls(line.split(" "))));
  expect(used).toEqual(expect.arrayContaining(["flock", "fdatasync"]));
  expect(used.filter((name) => !allowed.includes(name) || denied.includes(name))).toEqual([]);
  const families = [...new Set(traced.match(/(?<=socket\()AF_\w+/g))];
  expect(valuesOf(SERVICE, "RestrictAddressFamilies")[0].split(" ")).toEqual(
    expect.arrayContaining(families),
  );
});

test("the server's command, run by root, uses the service's settings and leaves nothing to root", async () => {
  const { memory } = await stateFolders();
  const file = join(tempFolder(), "apocrypha.env");
  const filledIn = shipped("apocrypha.env.example")
    .replace("/var/lib/apocrypha", memory)
    .replace("replace-me-with-a-random-token", '"a-quoted-static-token"')
    .replace("replace-me-with-a-random-key", () => "a key with $1 and # in it")
    .replace("replace-me.example.com", "localhost");
  fs.writeFileSync(file, filledIn, { mode: 0o600 });
  const link = join(tempFolder(), "apocrypha");
  fs.symlinkSync(join(code, "deploy/apocrypha.js"), link);
  const apocrypha = (...args) =>
    run([link, ...args], dirname(link), { ...BARE, APOCRYPHA_ENV_FILE: file });

  expect((await apocrypha("note", "Deposit is $1200, or 50%.")).code).toBe(0);
  expect((await apocrypha("note")).code).toBe(2);
  expect(JSON.parse((await apocrypha("connect", "--json")).stdout)).toMatchObject({
    bearerToken: "a-quoted-static-token",
    accessKey: "a key with $1 and # in it",
  });
  expect(linesOf(memory)[1]).toContain("Deposit is $1200, or 50%.");
  expect(await mustRun(["find", memory, "!", "-uid", String(NOBODY)])).toBe("");
});

describe("the backup", () => {
  const OLD = ["01", "02", "03"].map((day) => `apocrypha-202001${day}T040000Z.tar.gz`);
  const MINE = "apocrypha-before-the-move.tar.gz";

  async function backUp({ state, backups }, more = {}) {
    for (const name of [...OLD, MINE]) fs.writeFileSync(join(backups, name), "");
    const env = {
      ...environmentOf(BACKUP, state),
      ...BARE,
      ...SECRETS,
      BACKUPS_KEPT: "2",
      ...more,
    };
    const result = await run([...AS_NOBODY, ...execStart(BACKUP, code)], "/", env);
    return { code: result.code, left: fs.readdirSync(backups).sort() };
  }

  test("keeps the newest archives, and any that the owner named", async () => {
    const folders = await stateFolders();
    const { code, left } = await backUp(folders);
    expect(code).toBe(0);
    expect(left).toEqual([OLD[2], expect.stringMatching(/^apocrypha-\d{8}T/), MINE]);
    const log = await mustRun(
      ["tar", "-xzOf", left[1], "--wildcards", "*LOG.txt"],
      folders.backups,
    );
    expect(log).toContain("Rent is 900.");
  });

  test.for([
    ["when it fails", { MEMORY_DIR: "/nonexistent" }, 1],
    ["when told to keep none", { BACKUPS_KEPT: "0" }, 2],
  ])("removes nothing %s", async ([, env, code]) => {
    expect(await backUp(await stateFolders(), env)).toEqual({ code, left: [...OLD, MINE] });
  });

  test("archives a damaged store, but fails and removes nothing", async () => {
    const folders = await stateFolders();
    const log = join(folders.memory, "LOG.txt");
    fs.writeFileSync(log, fs.readFileSync(log, "utf8").replace("\n", "\r\n"));
    expect(await backUp(folders)).toEqual({ code: 1, left: [...OLD, expect.any(String), MINE] });
  });
});
