import fs from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { start } from "../support/process.js";
import { tempFolder } from "../support/stores.js";

function copyOfProject() {
  const dir = tempFolder();
  const parts = ["schema", "codegen", "src", "test/generated", "docs", "deploy"];
  for (const name of [...parts, "package.json", "tsconfig.json", "biome.json"]) {
    fs.cpSync(name, join(dir, name), { recursive: true });
  }
  fs.symlinkSync(resolve("node_modules"), join(dir, "node_modules"));
  const run = (...command: string[]) => start(command, {}, dir).finished;
  return { dir, run, generate: (...args) => run("npm", "run", "-s", "generate", "--", ...args) };
}

test("generation works with its output deleted, and --check names each kind of drift", async () => {
  const { dir, generate } = copyOfProject();
  const generated = join(dir, "src/generated");
  fs.rmSync(generated, { recursive: true });
  await generate();
  expect(fs.readdirSync(generated)).toEqual(fs.readdirSync("src/generated"));

  fs.appendFileSync(join(generated, "tools.ts"), "\n");
  fs.renameSync(join(generated, "records.ts"), join(generated, "stray.ts"));
  const { code, stderr } = await generate("--check");
  expect([code, stderr.match(/\S+ is \w+/g)]).toEqual([
    1,
    [
      "src/generated/tools.ts is changed",
      "src/generated/records.ts is missing",
      "src/generated/stray.ts is orphaned",
    ],
  ]);
});

test("a new tool does not compile until it has a handler", async () => {
  const { dir, run, generate } = copyOfProject();
  const path = join(dir, "schema/tools.ts");
  const added = 'peek: { ...zoom, name: "apocrypha_peek" },';
  fs.writeFileSync(
    path,
    fs.readFileSync(path, "utf8").replace("export const tools = {", `$&${added}`),
  );
  expect((await generate()).stderr).toBe("");
  expect((await run("npx", "--no", "tsc")).stdout).toMatch(/tools\/table\.ts.*'peek' is missing/);
});

test("nor does a new command", async () => {
  const { dir, run } = copyOfProject();
  const path = join(dir, "schema/commands/all.ts");
  const added = 'peek: { summary: "Peek", opens: "nothing", options: {} },';
  fs.writeFileSync(
    path,
    fs.readFileSync(path, "utf8").replace("export const commands = {", `$&${added}`),
  );
  expect((await run("npx", "--no", "tsc")).stdout).toMatch(/cli\/table\.ts.*'peek' is missing/);
});
