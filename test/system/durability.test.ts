import { once } from "node:events";
import fs from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { Store } from "../../src/runtime/store/store.js";
import { httpCaller } from "../support/clients.js";
import { edit, RESHAPINGS } from "../support/damage.js";
import { killRun, NO_FAULTS } from "../support/kills.js";
import { openMemory } from "../support/memory.js";
import { BIN, SECRETS, serveProcess, start } from "../support/process.js";
import { facts, snapshotOf, storeWith, tempFolder } from "../support/stores.js";

const python = (code: string, dir: string) =>
  start([
    "python3",
    "-uc",
    `import fcntl, sys; lock = open(sys.argv[1], "a"); ${code}`,
    join(dir, ".lock"),
  ]);

test("forty kills under notes, sleeps and forgets lose nothing that was acknowledged", async () => {
  const { faults, acknowledged } = await killRun(tempFolder(), 40);
  expect(faults).toEqual(NO_FAULTS);
  expect(Math.min(...Object.values(acknowledged))).toBeGreaterThan(0);
});

test("a write waits for Python's flock, which a kill frees", async () => {
  const { dir, call } = await openMemory();
  const holder = python("fcntl.flock(lock, fcntl.LOCK_EX); print(1); input()", dir);
  await once(holder.child.stdout, "data");
  const note = call("note", { text: "Waits." });
  expect(await Promise.race([note, pause(500, "waiting")])).toBe("waiting");
  expect((await call("wake")).isError).toBe(false);
  holder.child.kill("SIGKILL");
  expect((await note).text).toMatch(/^Saved as #0\.$/m);
});

test("Python's flock is shut out for the length of a write, and no longer", async () => {
  const dir = tempFolder();
  const attempt = () => python("fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)", dir).finished;
  expect((await new Store(dir).write(attempt)).stderr).toContain("BlockingIOError");
  expect((await attempt()).code).toBe(0);
});

test("at a real file size limit it refuses, reports ill health and recovers", async () => {
  const dir = storeWith(facts(4));
  const command = ["prlimit", `--fsize=${5 * 320 + 100}:unlimited`, process.execPath, BIN, "serve"];
  const server = await serveProcess(dir, {}, command);
  onTestFinished(() => server.stop().then());
  const call = httpCaller(server.base);
  const health = async () => (await fetch(`${server.base}/healthz`)).status;

  expect((await call("note", { text: "Fits." })).isError).toBe(false);
  const refusal = await call("note", { text: "Does not fit." });
  expect(refusal).toEqual({ isError: true, text: expect.stringContaining("size limit") });
  expect([await health(), fs.statSync(join(dir, "LOG.txt")).size]).toEqual([503, 5 * 320]);
  expect((await call("wake")).text).toContain("Fits.");

  await start(["prlimit", `--pid=${server.child.pid}`, "--fsize=unlimited"]).finished;
  expect(await health()).toBe(200);
  expect((await call("note", { text: "Does not fit." })).text).toContain("Saved as #5.");
});

/** The syncs, truncations and reply of one command, as the kernel saw them. */
async function trace(dir: string, args: string[]) {
  const file = join(tempFolder(), "trace");
  const calls = "trace=fsync,fdatasync,ftruncate,pwrite64,write";
  const command = ["strace", "-fy", "-o", file, "-e", calls, process.execPath, BIN, ...args];
  await start(command, { MEMORY_DIR: dir, UV_USE_IO_URING: "0", ...SECRETS }).finished;
  return [...fs.readFileSync(file, "utf8").matchAll(/^\d+ +(\w+)\((\d+)<([^>]*)>/gm)]
    .filter(([, name, fd, path]) => (name === "write" && fd === "1") || path.startsWith(dir))
    .map(([, name, fd, path]) => (fd === "1" ? "reply" : `${name} .${path.slice(dir.length)}`));
}

test("a note is synced once before its reply, and a new log's folder too", async () => {
  const dir = tempFolder();
  const note = ["pwrite64 ./LOG.txt", "fdatasync ./LOG.txt", "pwrite64 ./SEALS.txt", "reply"];
  expect(await trace(dir, ["note", "One."])).toEqual(["fsync .", ...note]);
  expect(await trace(dir, ["note", "Two."])).toEqual(note);
});

test("forget cuts the highest level first, and syncs each", async () => {
  const calls = await trace(storeWith(facts(8)), ["forget", "6-7"]);
  expect(calls.filter((call) => call.includes("TREE/"))).toEqual(
    [8, 4, 2].flatMap((size) => [`ftruncate ./TREE/${size}`, `fdatasync ./TREE/${size}`]),
  );
});

test.each([
  ["n", 1, false],
  ["y", 0, true],
])("on a terminal, repair asks first and takes %s for an answer", async (answer, code, repairs) => {
  const dir = storeWith(facts(3));
  const sound = snapshotOf(dir);
  edit(dir, "LOG.txt", RESHAPINGS.CRLF);
  const damaged = snapshotOf(dir);
  const spawn = "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))";
  const terminal = start(["python3", "-c", spawn, process.execPath, BIN, "repair"], {
    MEMORY_DIR: dir,
  });
  await expect.poll(() => terminal.output.stdout, { timeout: 20_000 }).toContain("Go ahead?");
  terminal.child.stdin.write(`${answer}\n`);
  expect((await terminal.finished).code).toBe(code);
  expect(snapshotOf(dir)).toEqual(repairs ? sound : damaged);
});
