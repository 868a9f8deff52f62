// One server's life, in order: a deploy, two bad releases, a lost connection and a damaged store.
import fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { httpCaller } from "../../support/clients.js";
import { buildAlpha } from "../../support/deploy/alpha.js";
import { commit, git, mustRun, shipped } from "../../support/deploy/project.js";
import { start } from "../../support/process.js";

let alpha, good;

beforeAll(async () => {
  alpha = await buildAlpha();
});
afterAll(() => alpha.close());

function release(files) {
  const released = commit(alpha.laptop, files);
  git(alpha.laptop, "push", "origin", "main");
  return released;
}

function packageWith(changes) {
  const manifest = JSON.parse(git(alpha.laptop, "show", "HEAD:package.json"));
  return { "package.json": JSON.stringify({ ...manifest, ...changes }) };
}

function undoRelease() {
  git(alpha.laptop, "revert", "--no-edit", "HEAD");
}

async function expectServing() {
  expect(fs.readdirSync(join(alpha.server, ".git")).join()).not.toContain("apocrypha");
  expect(alpha.serverCommit()).toBe(good);
  expect(git(alpha.server, "status", "--porcelain")).toBe("");
  expect(await (await fetch(`${alpha.base}/healthz`)).json()).toEqual({
    ok: true,
    version: "7.0.0",
  });
  expect((await httpCaller(alpha.base)("recall", { pattern: "rent" })).text).toContain("is 900");
}

test("a release is installed, restarted and found healthy", async () => {
  const site = `${shipped("nginx.conf")}# Changed.\n`;
  good = release({ ...packageWith({ version: "7.0.0" }), "deploy/nginx.conf": site });
  fs.writeFileSync(join(alpha.laptop, ".env"), "Ignored by git, so never deployed.");

  const { code, stdout, stderr } = await alpha.deploy();

  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(stdout).toContain(`Deployed ${good.slice(0, 7)}`);
  expect(stdout).toMatch(/yours to update:\ndeploy\/nginx.conf\n$/);
  expect(alpha.serverCommit()).toBe(good);
  expect(alpha.systemctlCalls()).toEqual(["stop apocrypha-test", "start apocrypha-test"]);
  expect(fs.existsSync(join(alpha.server, ".env"))).toBe(false);
  expect(fs.existsSync(join(alpha.server, "node_modules/vitest"))).toBe(false);
  expect((await httpCaller(alpha.base)("note", { text: "Rent is 900." })).text).toContain("#0");
});

test("a release that does not build changes nothing, and calls are answered meanwhile", async () => {
  release({ "src/handlers/server.ts": "This does not build.\n" });
  const worker = join(alpha.server, "dist/src/runtime/recall/worker.js");
  const before = { calls: alpha.systemctlCalls(), file: fs.statSync(worker).ino };
  let result;
  const deploy = alpha.deploy().then((finished) => (result = finished));
  // The first recall of this process loads its worker from dist/, and it comes during the install.
  const installing = join(alpha.server, ".git/apocrypha-next/node_modules");
  await vi.waitFor(() => fs.statSync(installing), 60_000);
  do {
    expect((await httpCaller(alpha.base)("recall", { pattern: "rent" })).text).toContain("is 900");
    await sleep(100);
  } while (!result);
  await deploy;
  undoRelease();
  expect(result).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/npm ci --omit=dev.*server\.ts.*before it changed anything/s),
  });
  expect({ calls: alpha.systemctlCalls(), file: fs.statSync(worker).ino }).toEqual(before);
  await expectServing();
});

test("a release that does not come up is rolled back", async () => {
  release({ "src/handlers/server.ts": 'throw new Error("Broken");\n' });
  const result = await alpha.deploy({ HealthSeconds: "8" });
  undoRelease();
  expect(result.stderr).toContain("was not healthy within 8 s");
  expect(result.code).toBe(1);
  expect(result.stderr).toContain(`Rolled back to ${good.slice(0, 7)}`);
  await expectServing();
});

test("npm run deploy reaches its end on the server though the connection drops", async () => {
  good = release(packageWith({ version: "8.0.0" }));
  const flags = Object.entries<string>(alpha.parameters).map(([name, value]) => {
    const flag = name
      .replace("Name", "")
      .replace(/\B[A-Z]/, "-$&")
      .toLowerCase();
    return `--${flag}=${value}`;
  });
  // In a process group of its own, which takes its ssh down with it.
  const deploy = start(["setsid", "npm", "run", "deploy", "--", ...flags], {}, alpha.laptop);
  await vi.waitFor(() => expect(deploy.output.stdout).toContain("Building"), 30_000);
  process.kill(-Number(deploy.child.pid), "SIGKILL");

  await mustRun(["flock", join(alpha.server, ".git"), "true"]);
  expect(await (await fetch(`${alpha.base}/healthz`)).json()).toEqual({
    ok: true,
    version: "8.0.0",
  });
});

test("a rollback that is not healthy either is not called one", async () => {
  const log = join(alpha.memory, "LOG.txt");
  fs.writeFileSync(log, fs.readFileSync(log, "utf8").replace("\n", "\r\n"));
  release({});
  const { code, stderr } = await alpha.deploy({ HealthSeconds: "2" });
  expect(code).toBe(1);
  expect(stderr).toContain("THE SERVICE NEEDS YOU");
  expect(stderr).not.toContain("Rolled back");
  expect(alpha.serverCommit()).toBe(good);
});
