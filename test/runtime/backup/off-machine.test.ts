// With the real rclone, and a folder as the remote.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { delimiter, join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { runDailyBackup } from "../../../src/runtime/backup/daily.js";
import { newKeyPair } from "../../../src/runtime/backup/encryption.js";
import { backupStatus } from "../../../src/runtime/backup/status.js";
import { loadConfig } from "../../../src/runtime/config.js";
import { command } from "../../support/command.js";
import { edit } from "../../support/damage.js";
import { appendLog, facts, linesOf, storeWith, tempFolder } from "../../support/stores.js";
import { fileWith, withStore } from "../../support/transfer.js";

const pair = await newKeyPair();
const hasRclone = spawnSync("rclone", ["version"]).status === 0;

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

/** Each run is a day after the last, and gives its archive's name. */
function dailyJob(env = {}) {
  const [dir, folder, remote] = [storeWith(facts(4)), tempFolder(), tempFolder()];
  const config = loadConfig({
    MEMORY_DIR: dir,
    BACKUP_RECIPIENT: pair.recipient,
    BACKUP_REMOTE: remote,
    ...env,
  });
  vi.useFakeTimers({ toFake: ["Date"] });
  const run = async () => {
    vi.setSystemTime(Date.now() + 86_400_000);
    await withStore(dir, (store) => runDailyBackup(store, config, { folder, keep: 9 }));
    return fs.readdirSync(folder).sort().at(-1);
  };
  return { dir, folder, remote, run, status: () => backupStatus(config) };
}

const bytesIn = (folder, name) => fs.readFileSync(join(folder, name), "latin1");

describe.runIf(hasRclone)("a copy", () => {
  test("that is cut off or spoilt is sent again, but not from a spoilt original", async () => {
    const { folder, remote, run, status } = dailyJob();
    const names = [await run(), await run(), await run()];
    const originals = names.map((name) => bytesIn(folder, name));
    const spoil = (bytes) => `${bytes.slice(0, -8)}${"\0".repeat(8)}`;
    edit(remote, names[0], (bytes) => bytes.slice(0, bytes.length / 2));
    edit(remote, names[1], spoil);
    edit(folder, names[2], spoil);
    await run();
    expect(names.map((name) => bytesIn(remote, name))).toEqual(originals);
    expect(status()).toMatchObject({ last: { offMachine: true }, warning: null });
  });

  test.runIf(process.platform !== "win32")("counts only once it has been read back", async () => {
    const { folder, remote, run, status } = dailyJob();
    const [bin, path] = [tempFolder(), process.env.PATH];
    const cutting = `PATH='${path}'; rclone "$@" || exit; [ $1 = check ] || truncate -s 99 ${remote}/*`;
    fs.writeFileSync(join(bin, "rclone"), `#!/bin/sh\n${cutting}\n`, { mode: 0o700 });
    vi.stubEnv("PATH", bin + delimiter + path);
    await expect(run()).rejects.toThrow("could not be read back");
    expect(status()).toMatchObject({ last: { offMachine: false }, lastCopy: null });

    vi.unstubAllEnvs();
    await run();
    const names = fs.readdirSync(folder);
    expect(names.map((name) => bytesIn(remote, name) === bytesIn(folder, name))).toEqual([
      true,
      true,
    ]);
  });
});

test.for([
  ["EROFS", /systemctl edit apocrypha-backup.*ReadWritePaths=\S/],
  ["EACCES", /mounted.*owns the folder/],
])("a mounted disk that answers %s gets its own remedy", async ([code, remedy]) => {
  const { remote, run, status } = dailyJob();
  const { accessSync } = fs;
  vi.spyOn(fs, "accessSync").mockImplementation((path, mode) => {
    if (path === remote) throw Object.assign(new Error(code), { code });
    accessSync(path, mode);
  });
  await expect(run()).rejects.toThrow(remedy);
  expect(status().failure.reason).toMatch(remedy);
});

test("restoring a folder takes the newest archive that verifies, and names those passed over", async () => {
  const { dir, folder, run } = dailyJob({ BACKUP_REMOTE: "" });
  await run();
  appendLog(dir, ["Newer."]);
  const good = await run();
  const cut = await run();
  edit(folder, cut, (bytes) => bytes.slice(0, -20));
  edit(dir, "LOG.txt", (log) => log.replace("r 2", "r 7"));
  await expect(run()).rejects.toThrow("damaged");
  for (const stray of ["apocrypha-29990101T000000Z.tar.gz.age", "notes.txt", `${cut}.partial`]) {
    fs.writeFileSync(join(folder, stray), "");
  }

  const copy = tempFolder();
  const args = ["restore", folder, "--json", "--identity", fileWith("key", pair.identity)];
  expect(JSON.parse((await command(copy, args)).stdout)).toMatchObject({
    file: join(folder, good),
    passedOver: [/not an Apocrypha backup/, /damaged store, of 5/, /cut short/].map((reason) => ({
      reason: expect.stringMatching(reason),
    })),
  });
  expect(linesOf(copy).map((line) => line.slice(14))).toEqual([...facts(4), "Newer."]);
  expect(await command(tempFolder(), ["restore", tempFolder()])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("No archive"),
  });
});
