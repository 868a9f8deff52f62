// npm run bench -- [--sizes 2000,100000] [speed] [commands] [load] [growth] [page] [cost]
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { cli } from "../../test/support/process.js";
import { measureCost } from "./cost.js";
import { makeStore } from "./data.js";
import { measureCommands, measureFootprint } from "./footprint.js";
import { measureGrowth, measureWakeUnderLoad } from "./load.js";
import { measurePage } from "./page.js";
import { measureSpeed } from "./speed.js";
import { cleanUp, scratch, serve } from "./subjects.js";

const options = { sizes: { type: "string", default: "2000,20000,100000,1000000" } } as const;
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const sizes = values.sizes.split(",").map(Number);

/** Verify seals it, as a store that has been in use would be. */
async function sealedStore(count: number): Promise<string> {
  const dir = scratch(makeStore(count));
  await cli(dir, ["verify"]);
  return dir;
}

const parts: Record<string, () => Promise<void>> = {
  async speed() {
    const dirs: string[] = [];
    for (const size of sizes) dirs.push(await sealedStore(size));
    await measureSpeed(sizes, await measureFootprint(sizes, dirs));
  },
  commands: async () => measureCommands(await sealedStore(100_000)),
  async load() {
    const subject = await serve(await sealedStore(100_000));
    await subject.call("search", { query: "rent" });
    await measureWakeUnderLoad(subject);
  },
  growth: measureGrowth,
  page: measurePage,
  cost: measureCost,
};

console.log(
  `Node ${process.version} on ${process.platform}, ${cpus().length} x ${cpus()[0]?.model}`,
);
for (const [name, measure] of Object.entries(parts)) {
  if (positionals.length === 0 || positionals.includes(name)) await measure().finally(cleanUp);
}
