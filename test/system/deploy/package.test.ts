import fs from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { httpCaller } from "../../support/clients.js";
import { mustRun, projectRepository, ROOT, run } from "../../support/deploy/project.js";
import { serveProcess } from "../../support/process.js";
import { linesOf, makeFolder, removeFolder, tempFolder } from "../../support/stores.js";

const INSTALL = [
  "npm",
  "install",
  "--global",
  "--install-links",
  "--prefer-offline",
  "--no-audit",
  "--no-fund",
];
let dir, repository, packed;

beforeAll(async () => {
  dir = makeFolder();
  repository = projectRepository(join(dir, "project"));
  await mustRun(["npm", "ci", "--omit=dev", "--prefer-offline", "--no-audit"], repository);
  const pack = ["npm", "pack", "--json", "--silent", "--pack-destination", dir];
  [packed] = JSON.parse(await mustRun(pack, repository));
  // An installed copy must not be able to lean on the checkout.
  for (const name of ["dist", "node_modules"]) removeFolder(join(repository, name));
});
afterAll(() => removeFolder(dir));

test("the package holds only what runs", () => {
  const paths = packed.files.map(({ path }) => path);
  expect(paths).toContain("dist/src/handlers/cli/main.js");
  const runs = /^(package\.json|README\.md|LICENSE|dist\/(src|schema)\/.*\.(js|css|svg|ico))$/;
  expect(paths.filter((path) => !runs.test(path))).toEqual([]);
});

test.for([
  ["the tarball", () => join(dir, packed.filename)],
  ["a git URL", () => `git+file://${repository}`],
])("installed from %s, it serves and saves a note", async ([, source]) => {
  const [prefix, memory] = [tempFolder(), tempFolder()];
  await mustRun([...INSTALL, "--prefix", prefix, source()], prefix);

  const server = await serveProcess(memory, {}, [join(prefix, "bin/apocrypha"), "serve"]);
  onTestFinished(() => server.stop());
  const call = httpCaller(server.base);

  expect((await call("note", { text: "Rent is 900." })).isError).toBe(false);
  expect(linesOf(memory)).toEqual([expect.stringMatching(/^#0 \S+ Rent is 900\.$/)]);
  // These two start worker threads, from files that nothing imports.
  expect((await call("recall", { pattern: "rent" })).text).toContain("Rent is 900.");
  expect((await call("search", { query: "rent" })).text).toContain("Rent is 900.");
});

test("actionlint finds nothing in the workflow", async () => {
  const folder = join(ROOT, ".github/workflows");
  const actionlint = join(ROOT, ".tools/conda/bin/actionlint");
  const result = await run([actionlint, ...fs.readdirSync(folder)], folder);
  expect(result).toEqual({ code: 0, stdout: "", stderr: "" });
});
