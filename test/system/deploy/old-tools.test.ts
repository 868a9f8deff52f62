// The Node 18 and npm 10 that Debian and Ubuntu ship.
import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { mustRun, projectRepository, ROOT, run } from "../../support/deploy/project.js";
import { BIN } from "../../support/process.js";
import { tempFolder } from "../../support/stores.js";

const NODE_18 = join(ROOT, ".tools/node18/bin/node");
const NPM_10 = join(ROOT, ".tools/node18/lib/node_modules/npm/bin");
const ONE_LINE = {
  code: 1,
  stdout: "",
  stderr: expect.stringMatching(/^Apocrypha needs Node 20\.19 or later, and this is 18\.[^\n]*\n$/),
};

function checkout() {
  const dir = projectRepository(join(tempFolder(), "project"));
  fs.symlinkSync(join(ROOT, "node_modules"), join(dir, "node_modules"));
  return dir;
}

test("on Node 18, a command and the install's build each say what is needed", async () => {
  expect(await run([NODE_18, BIN, "status"], "/", { MEMORY_DIR: tempFolder() })).toEqual(ONE_LINE);
  expect(await run([NODE_18, "scripts/build.js"], checkout())).toEqual(ONE_LINE);
});

test("npm 10's npx leaves dist as it is", async () => {
  const dir = checkout();
  await mustRun([process.execPath, "scripts/build.js"], dir);
  const worker = join(dir, "dist/src/runtime/recall/worker.js");
  const before = fs.statSync(worker).mtimeMs;
  const env = { MEMORY_DIR: tempFolder(), npm_config_cache: tempFolder() };
  const npx = [process.execPath, join(NPM_10, "npx-cli.js"), "--offline"];
  for (const command of ["status", "verify"])
    await mustRun([...npx, "apocrypha", command], dir, env);
  expect(fs.statSync(worker).mtimeMs).toBe(before);
});
