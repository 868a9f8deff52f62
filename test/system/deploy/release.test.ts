// One server's life, in order: a deploy, two bad releases, a lost connection and a damaged store.
import fs from "node:fs";
import { join } from "node:path";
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

async function expectRolledBack({ code, stderr }) {
  expect(code).toBe(1);
  expect(stderr).toContain(`Rolled back to ${good.slice(0, 7)}`);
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
  expect(alpha.systemctlCalls()).toEqual(["restart apocrypha-test"]);
  expect(fs.existsSync(join(alpha.server, ".env"))).toBe(false);
  expect(fs.existsSync(join(alpha.server, "node_modules/vitest"))).toBe(false);
  expect((await httpCaller(alpha.base)("note", { text: "Rent is 900." })).text).toContain("#0");
});

test("a release that does not install is rolled back", async () => {
  release({ "src/handlers/server.ts": "This does not build.\n" });
  const result = await alpha.deploy();
  undoRelease();
  expect(result.stderr).toContain("npm ci --omit=dev");
  await expectRolledBack(result);
});

test("a release that does not come up is rolled back", async () => {
  release({ "src/handlers/server.ts": 'throw new Error("Broken");\n' });
  const result = await alpha.deploy({ HealthSeconds: "8" });
  undoRelease();
  expect(result.stderr).toContain("was not healthy within 8 s");
  await expectRolledBack(result);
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
  await vi.waitFor(() => expect(deploy.output.stdout).toContain("Installing"), 30_000);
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
  git(alpha.laptop, "rm", "package-lock.json");
  release({});
  const { code, stderr } = await alpha.deploy({ HealthSeconds: "2" });
  expect(code).toBe(1);
  expect(stderr).toContain("THE SERVICE NEEDS YOU");
  expect(stderr).not.toContain("Rolled back");
  expect(alpha.serverCommit()).toBe(good);
});
