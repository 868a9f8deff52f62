import fs from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { afterEach, describe, expect, test, vi } from "vitest";
import { loadConfig } from "../../../src/runtime/config.js";
import { backUp, streamBackup } from "../../../src/runtime/backup/backup.js";
import { runDailyBackup } from "../../../src/runtime/backup/daily.js";
import { newKeyPair } from "../../../src/runtime/backup/encryption.js";
import { restore } from "../../../src/runtime/backup/restore.js";
import { backupStatus } from "../../../src/runtime/backup/status.js";
import { doctorOn } from "../../support/doctor.js";
import { facts, linesOf, snapshotOf, storeWith, tempFolder } from "../../support/stores.js";
import { fileWith, withStore } from "../../support/transfer.js";

const [pair, other] = await Promise.all([newKeyPair(), newKeyPair()]);
const HOUR = 3_600_000;

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

async function encrypted(dir, to = pair.recipient, folder = tempFolder()) {
  const path = join(folder, "b.age");
  await withStore(dir, (store) => backUp(store, path, { to }));
  return path;
}

async function restored(path, key?, dir = tempFolder()) {
  const identity = key === undefined ? undefined : fileWith("key.txt", key);
  await withStore(dir, (store) => restore(store, path, { identity }));
  return dir;
}

describe("an encrypted backup", () => {
  test.for([
    ["among comments and other keys", `# mine\r\n${other.identity}\r\n${pair.identity}\r\n`],
    ["as JSON", JSON.stringify(pair)],
    ["as Windows PowerShell saves it", Buffer.from(`\uFEFF${pair.identity}\r\n`, "utf16le")],
  ])("opens with its identity %s", async ([, key]) => {
    const dir = storeWith(facts(4));
    expect(snapshotOf(await restored(await encrypted(dir), key))).toEqual(snapshotOf(dir));
  });

  const same = (bytes) => bytes;
  test.for([
    ["no identity", undefined, same, "Add --identity"],
    ["another identity", other.identity, same, "another key"],
    ["the public half", pair.recipient, same, "not an identity file"],
    ["half an identity", pair.identity.slice(0, 40), same, "cut short"],
    ["its end missing", pair.identity, (bytes) => bytes.subarray(0, -1), "identity is right"],
    ["its start spoilt", pair.identity, (bytes) => bytes.fill(0, 30, 34), "start is damaged"],
  ])("with %s is refused, and nothing is written", async ([, key, change, cause]) => {
    const path = fileWith("b.age", change(fs.readFileSync(await encrypted(storeWith(facts(2))))));
    const dir = tempFolder();
    await expect(restored(path, key, dir)).rejects.toThrow(cause);
    expect(fs.readdirSync(dir)).toEqual([]);
  });

  test.for([
    ["nothing", ""],
    ["a cut key", pair.recipient.slice(0, -1)],
    ["the secret half", pair.identity],
  ])("is not made for %s, which is not repeated", async ([, to]) => {
    const folder = tempFolder();
    const { message } = await encrypted(storeWith(facts(2)), to, folder).catch((error) => error);
    expect(message).toMatch(/^The recipient is mistyped/);
    expect(message).not.toContain("SECRET");
    expect(fs.readdirSync(folder)).toEqual([]);
  });
});

describe("a streamed backup", () => {
  test.for([
    [undefined, /\.tar\.gz$/],
    [pair.recipient, /\.tar\.gz\.age$/],
  ])("restores, and holds no secrets (%#)", async ([to, ending]) => {
    const dir = storeWith(facts(4));
    for (const name of ["SECRETS.json", "GRANTS.json"]) fs.writeFileSync(join(dir, name), "{}");
    const { name, body } = await withStore(dir, (store) => streamBackup(store, { to }));
    const copy = await restored(fileWith(name, await buffer(body)), pair.identity);
    expect(name).toMatch(ending);
    expect(linesOf(copy)).toEqual(linesOf(dir));
    expect(fs.readdirSync(copy).filter((one) => one.endsWith(".json"))).toEqual([]);
  });

  test.runIf(process.platform === "linux")("leaves no file open when it is dropped", async () => {
    const dir = storeWith(facts(4));
    const isLogOpen = () =>
      fs.readdirSync("/proc/self/fd").some((fd) => {
        const link = `/proc/self/fd/${fd}`;
        return fs.existsSync(link) && fs.readlinkSync(link) === join(dir, "LOG.txt");
      });
    const { body } = await withStore(dir, (store) => streamBackup(store, { to: pair.recipient }));
    expect(isLogOpen()).toBe(true);
    body.destroy();
    await vi.waitFor(() => expect(isLogOpen()).toBe(false));
  });
});

describe("the daily job", () => {
  const OLD = ["apocrypha-20200101T040000Z.tar.gz", "apocrypha-20200102T040000Z.tar.gz.age"];
  const MINE = "apocrypha-mine.tar.gz";

  function job(env = {}, dir = storeWith(facts(4))) {
    const folder = tempFolder();
    for (const name of [...OLD, MINE]) fs.writeFileSync(join(folder, name), "");
    const config = loadConfig({ MEMORY_DIR: dir, ...env });
    return {
      dir,
      folder,
      run: (changes = {}) =>
        withStore(dir, (store) =>
          runDailyBackup(store, { ...config, ...changes }, { folder, keep: 2 }),
        ),
      status: () => backupStatus(config),
      doctor: async () => (await doctorOn("backup", dir, env))[0],
      left: () => fs.readdirSync(folder).sort(),
    };
  }

  test("is warned of once it has missed two days, or if the clock was wrong", async () => {
    const { run, status, doctor, left } = job({ BACKUP_RECIPIENT: pair.recipient });
    expect(status().warning).toBe("none");
    expect((await doctor()).status).toBe("problem");
    await run();
    expect(left()).toEqual([OLD[1], expect.stringMatching(/Z\.tar\.gz\.age$/), MINE]);
    expect(status()).toMatchObject({
      last: { ageHours: 0, memories: 4, encrypted: true, offMachine: false },
      warning: null,
    });
    const now = Date.now();
    const after = (hours) => (vi.spyOn(Date, "now").mockReturnValue(now + hours * HOUR), status());
    expect([47, -100, 49].map((hours) => after(hours).warning)).toEqual([null, "old", "old"]);
    expect(await doctor()).toMatchObject({
      status: "problem",
      message: expect.stringContaining("2 days ago, 4 memories, encrypted, not copied off"),
    });
  });

  test("shows a failure until a run works, and removes nothing meanwhile", async () => {
    const { run, status, left, folder } = job();
    await expect(run({ BACKUP_RECIPIENT: "age1typo" })).rejects.toThrow("recipient");
    expect(status()).toMatchObject({ last: null, warning: "failed", failure: { step: "archive" } });
    expect(left()).toEqual([...OLD, MINE]);
    fs.writeFileSync(join(folder, `${OLD[0]}.0badf00d.tmp.0badf00d.tmp`), "Of a killed run.");
    await run();
    expect(left()).toEqual([OLD[1], expect.stringMatching(/Z\.tar\.gz$/), MINE]);
    expect(status()).toMatchObject({ warning: null, failure: null });
  });

  test("does not call a backup of a changed memory good", async () => {
    const { dir, run, status, left } = job();
    await withStore(dir, (store) => store.view());
    const log = join(dir, "LOG.txt");
    fs.writeFileSync(log, fs.readFileSync(log, "utf8").replace("Fact", "Fake"));
    await expect(run()).rejects.toThrow("damaged");
    expect(status()).toMatchObject({ last: null, failure: { step: "verify" } });
    expect(left()).toHaveLength(4);
  });

  test.for([
    [{ BACKUP_RECIPIENT: undefined }, "Set BACKUP_RECIPIENT"],
    [{ BACKUP_REMOTE: "offsite" }, "lacks its colon"],
    [{}, "rclone is not installed"],
  ])("keeps the local archive when it cannot copy (%#)", async ([changes, cause]) => {
    vi.stubEnv("PATH", tempFolder());
    const env = { BACKUP_RECIPIENT: pair.recipient, BACKUP_REMOTE: tempFolder() };
    const { run, status, doctor } = job(env);
    await expect(run(changes)).rejects.toThrow(cause);
    expect(status()).toMatchObject({ last: { offMachine: false }, failure: { step: "copy" } });
    expect((await doctor()).fix).toContain(cause);
  });
});
