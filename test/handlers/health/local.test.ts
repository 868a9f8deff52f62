import { execSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { doctorOn as found } from "../../support/doctor.js";
import { ERRORS } from "../../support/google-errors.js";
import { synced, unsynced } from "../../support/mirror.js";
import { command } from "../../support/command.js";
import { SECRETS } from "../../support/process.js";
import { testServer } from "../../support/server.js";
import { facts, snapshotOf, storeWith, tempFolder } from "../../support/stores.js";

function problem(message: RegExp, fix: RegExp) {
  return {
    status: "problem",
    message: expect.stringMatching(message),
    fix: expect.stringMatching(fix),
  };
}

test("the command passes a working server, on its generated token", async () => {
  const { dir, base } = await testServer(tempFolder(), { MCP_BEARER_TOKEN: "" });
  const { code, stdout } = await command(dir, ["doctor"], { PORT: new URL(base).port });
  expect(stdout).toMatch(/ok +tools +The static token lists \d+ tools.\n\nNo problem found/);
  expect(code).toBe(0);
});

test("the command reports every bad setting, quotes no secret and creates nothing", async () => {
  const dir = join(tempFolder(), "typo");
  const env = { PORT: "http", MCP_BEARER_TOKEN: "hunter2", MCP_PUBLIC_HOSTNAME: "ftp://localhost" };
  const { code, stdout } = await command(dir, ["doctor"], env);
  const named = [...stdout.matchAll(/^PROBLEM +settings +(\w+) .*\n +Fix: /gm)].map(
    ([, name]) => name,
  );
  expect(new Set(named)).toEqual(new Set(["MEMORY_DIR", ...Object.keys(env)]));
  expect(stdout).toMatch(/skipped +health/);
  expect(stdout).not.toContain("hunter2");
  expect([code, fs.existsSync(dir)]).toEqual([1, false]);
});

test("a bad setting does not stop the checks that can do without it", async () => {
  const env = {
    ...SECRETS,
    OAUTH_ACCESS_KEY: SECRETS.MCP_BEARER_TOKEN,
    APOCRYPHA_TIME_ZONE: "KST+",
  };
  const dir = storeWith(facts(3));
  expect(await found("settings", dir, env)).toHaveLength(2);
  expect(await found("store", dir, env)).toMatchObject([
    { status: "ok", message: expect.stringMatching(/^The store is sound\. 3 memories/) },
  ]);
});

describe.runIf(process.platform !== "win32")("permissions", () => {
  test("the fixes work as printed, and other programs' files are not judged", async () => {
    const dir = join(tempFolder(), "the owner's memory");
    const APOCRYPHA_ENV_FILE = join(tempFolder(), "apocrypha.env");
    fs.cpSync(storeWith(facts(64)), dir, { recursive: true });
    fs.writeFileSync(APOCRYPHA_ENV_FILE, "");
    execSync(`chmod -R go+r . "${APOCRYPHA_ENV_FILE}" && chmod u-w LOG.txt`, { cwd: dir });

    const results = await found("permissions", dir, { APOCRYPHA_ENV_FILE });
    expect(results).toMatchObject([
      problem(/^Open to other users: .* and 4 more/, /chmod/),
      problem(/writable.*LOG.txt/, /chmod/),
      problem(/^Secrets open/, /chmod 600/),
    ]);
    for (const { fix } of results) execSync(fix.replace("Run: ", ""));
    fs.writeFileSync(join(dir, "config"), "", { mode: 0o644 });
    expect(await found("permissions", dir, { APOCRYPHA_ENV_FILE })).toMatchObject([
      { status: "ok" },
    ]);
  });

  test.runIf(process.getuid?.() === 0)("root's files are named, and root adds none", async () => {
    const dir = storeWith(facts(1), { settled: false });
    fs.chmodSync(join(dir, "LOG.txt"), 0o600);
    fs.chownSync(dir, 65534, 65534);
    expect(await found("permissions", dir)).toMatchObject([
      problem(/^Not owned .*LOG.txt/, /chown -R 65534:65534/),
      problem(/belongs to another user/, /as that user/),
    ]);
    expect(fs.readdirSync(dir)).toEqual(["LOG.txt"]);
  });
});

describe("the store", () => {
  test("damage is named with its remedy, up to five, and left as it is", async () => {
    const dir = storeWith(facts(10));
    const log = join(dir, "LOG.txt");
    fs.writeFileSync(log, fs.readFileSync(log).fill(0, 320, 320 * 7));
    const before = snapshotOf(dir);
    const results = await found("store", dir);
    expect(results).toMatchObject([
      {
        ...problem(/6 findings\. #1: .*zeroed.*#5: .*And 1 more/, /Copy its line/),
        command: "repair",
      },
    ]);
    expect(snapshotOf(dir)).toEqual(before);
  });
});

describe("the mirror", () => {
  test("a partial set-up names what is missing", async () => {
    expect(await found("mirror", tempFolder(), { GOOGLE_DOC_ID: "doc" })).toMatchObject([
      problem(/part/, /GOOGLE_CLIENT_ID, GOOGLE_CLIENT_SECRET, GOOGLE_REFRESH_TOKEN\./),
    ]);
  });

  test("a working one shows its lag, and is not written to", async () => {
    const { dir, google } = await unsynced(facts(3));
    expect(await found("mirror", dir, google.env)).toMatchObject([
      { status: "ok", message: expect.stringContaining("3 memories behind") },
    ]);
    expect(google.callsOf("write")).toEqual([]);
  });

  test("a dead token gets its remedy", async () => {
    const { dir, google } = await synced(facts(3));
    const env = { ...google.env, GOOGLE_REFRESH_TOKEN: "revoked" };
    expect(await found("mirror", dir, env)).toMatchObject([problem(/revoked/, /oauth:google/)]);
  });

  test("a Doc that can be read but not written shows by its last sync", async () => {
    const { dir, google, sync } = await unsynced(facts(3));
    google.fault = ({ kind }) => (kind === "write" ? ERRORS.noPermission : undefined);
    await sync();
    expect(await found("mirror", dir, google.env)).toMatchObject([problem(/permission/, /editor/)]);
  });
});

test("status counts pins as of the owner's day", async () => {
  const dir = storeWith(["[pin] Rent is 850.", "[pin] [replaces #0] [from 2031-01-02] It is 920."]);
  const now = vi.spyOn(Date, "now").mockReturnValue(Date.parse("2031-01-01T11:00:00Z"));
  onTestFinished(() => now.mockRestore());
  const pinnedIn = async (APOCRYPHA_TIME_ZONE) =>
    JSON.parse((await command(dir, ["status", "--json"], { APOCRYPHA_TIME_ZONE })).stdout).pinned;
  expect([await pinnedIn("Pacific/Honolulu"), await pinnedIn("Pacific/Kiritimati")]).toEqual([
    2, 1,
  ]);
});
