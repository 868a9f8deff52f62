// The install sequence in temporary folders, with `nobody` for the service's user. Needs root.
import fs from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { settleAll } from "../../support/assistant.js";
import { httpCaller } from "../../support/clients.js";
import { mustRun, projectRepository, ROOT, run, shipped } from "../../support/deploy/project.js";
import { environmentOf, execStart, valuesOf } from "../../support/deploy/unit.js";
import { cli, SECRETS, serveProcess } from "../../support/process.js";
import {
  appendLog,
  facts,
  linesOf,
  makeFolder,
  removeFolder,
  tempFolder,
} from "../../support/stores.js";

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

test("root's plain command is refused with one that works", async () => {
  const { memory } = await stateFolders();
  const command = [process.execPath, join(code, "dist/src/handlers/cli/main.js")];
  const refused = await run([...command, "--memory-dir", memory, "note", "Mina's rent"], "/", BARE);
  expect([refused.code, fs.readdirSync(memory)]).toEqual([1, ["LOG.txt"]]);
  await mustRun(["sh", "-c", refused.stderr.trim().split("\n").at(-1)], "/", BARE);
  expect(linesOf(memory)[1]).toContain("Mina's rent");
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

  /** The shell lines under a heading of the manual. */
  function documented(heading: string) {
    const page = fs.readFileSync(join(ROOT, "docs/backup.md"), "utf8");
    return /```sh\n(.*?)```/s.exec(page.slice(page.indexOf(`# ${heading}\n`)))[1];
  }

  test("the drill: with the server's disk lost, the manual brings back the same wake", async () => {
    const folders = await stateFolders();
    const { state, memory, backups } = folders;
    const [offsite, laptop, bin] = ["offsite", "laptop", "bin"].map((name) => join(state, name));
    for (const folder of [offsite, laptop, bin]) fs.mkdirSync(folder);
    const keys = await mustRun([join(code, "dist/src/handlers/cli/main.js"), "backup-key"]);
    fs.writeFileSync(join(laptop, "apocrypha-key.txt"), keys, { mode: 0o600 });
    const remote = `[offsite]\ntype = alias\nremote = ${offsite}\n`;
    fs.writeFileSync(environmentOf(BACKUP, state).RCLONE_CONFIG, remote);
    fs.writeFileSync(join(laptop, "rclone.conf"), remote);
    fs.writeFileSync(join(laptop, "settings"), `MEMORY_DIR=${memory}\n`);
    fs.symlinkSync(join(code, "deploy/apocrypha.js"), join(bin, "apocrypha"));
    // No systemd runs here, and no server needs stopping.
    fs.symlinkSync("/bin/true", join(bin, "systemctl"));
    appendLog(memory, facts(150));
    await mustRun(["chown", "-R", `${NOBODY}:${NOBODY}`, offsite, backups]);
    const shell = (lines) =>
      mustRun(["sh", "-ec", lines], laptop, {
        PATH: `${bin}:${BARE.PATH}`,
        APOCRYPHA_ENV_FILE: join(laptop, "settings"),
        RCLONE_CONFIG: join(laptop, "rclone.conf"),
      });

    const server = await serveProcess(memory, BARE, [...AS_NOBODY, ...execStart(SERVICE, code)]);
    onTestFinished(() => server.stop());
    const call = httpCaller(server.base);
    await call("note", { text: "Rent is 950.", replaces: [0], pin: true });
    await call("withdraw", { ids: [7] });
    await settleAll(call);
    await server.stop();
    const before = await shell("apocrypha wake");
    expect(before).toMatch(/^#0-\d+ .*Rent is 950\./ms);

    const settings = {
      BACKUP_RECIPIENT: /BACKUP_RECIPIENT=(\w+)/.exec(keys)[1],
      BACKUP_REMOTE: "offsite:apocrypha",
    };
    expect((await backUp(folders, { ...settings, BACKUP_REMOTE: "typo:x" })).code).toBe(1);
    expect(await shell("apocrypha status")).toMatch(/not copied off.*\nRemedy: .*rclone could/);
    // Two runs within one second would give their archives one name.
    const [missed] = fs.readdirSync(backups);
    fs.renameSync(join(backups, missed), join(backups, "apocrypha-20200105T040000Z.tar.gz.age"));
    fs.writeFileSync(join(backups, "apocrypha-20200104T040000Z.tar.gz.age"), "Named wrongly.");
    expect((await backUp(folders, settings)).code).toBe(0);
    expect(await shell("apocrypha status")).toMatch(/encrypted, copied off this machine\.\n$/);

    // The day that was missed is there too, and the real age opens every file that left.
    const copies = fs.readdirSync(join(offsite, "apocrypha"));
    expect(copies).toHaveLength(2);
    for (const name of copies) {
      const opened = `age -d -i apocrypha-key.txt ${offsite}/apocrypha/${name} | tar -xzO LOG.txt`;
      expect(await shell(opened)).toContain("Rent is 950.");
    }

    fs.writeFileSync(join(offsite, "apocrypha/apocrypha-29990101T040000Z.tar.gz.age"), "");
    fs.writeFileSync(join(offsite, "apocrypha/stray.txt"), "Not an archive.");
    for (const folder of [memory, backups]) removeFolder(folder);
    await mustRun(["install", "-d", "-o", String(NOBODY), "-g", String(NOBODY), memory]);
    await shell(documented("When the server is lost").replaceAll("/tmp/", `${state}/`));
    expect(await shell("apocrypha wake")).toBe(before);

    // The manual's other recipe, on the restored server.
    const holders = () => run(["grep", "-rl", "Fact number 6\\.", memory]);
    expect((await holders()).stdout).toContain("LOG.txt");
    await shell(
      documented("Erasing")
        .replaceAll("/tmp/", `${state}/`)
        .replaceAll("/var/lib/", `${state}/`)
        .replaceAll(/(-[og]) apocrypha/g, `$1 ${NOBODY}`),
    );
    expect((await holders()).stdout).toBe("");
    expect(await shell("apocrypha wake")).toBe(before);
  });

  test("what the real age encrypted, to a key of age-keygen's, is restored", async () => {
    const [source, copy, work] = [tempFolder(), tempFolder(), tempFolder()];
    appendLog(source, facts(3));
    await cli(source, ["backup", join(work, "plain")]);
    await mustRun(["sh", "-ec", "age-keygen -o key; age -e -i key -o sealed plain"], work);
    await cli(copy, ["restore", join(work, "sealed"), "--identity", join(work, "key")]);
    expect(linesOf(copy)).toEqual(linesOf(source));
  });

  test.for([
    ["when it fails", { MEMORY_DIR: "/nonexistent" }],
    ["when told to keep none", { BACKUPS_KEPT: "0" }],
  ])("removes nothing %s", async ([, env]) => {
    expect(await backUp(await stateFolders(), env)).toEqual({ code: 1, left: [...OLD, MINE] });
  });

  test("archives a damaged store, but fails and removes nothing", async () => {
    const folders = await stateFolders();
    const log = join(folders.memory, "LOG.txt");
    fs.writeFileSync(log, fs.readFileSync(log, "utf8").replace("\n", "\r\n"));
    expect(await backUp(folders)).toEqual({ code: 1, left: [...OLD, expect.any(String), MINE] });
  });
});
