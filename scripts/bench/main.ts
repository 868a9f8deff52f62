// npm run bench -- [--sizes 2000,100000] [speed] [commands] [load] [growth] [page] [cost] [year]
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { measureCost } from "./cost.js";
import { measureCommands, measureFootprint } from "./footprint.js";
import { measureGrowth, measureWakeUnderLoad } from "./load.js";
import { measurePage } from "./page.js";
import { measureSpeed } from "./speed.js";
import { cleanUp, sealedStore, serve } from "./subjects.js";
import { measureYear } from "./year.js";

const options = { sizes: { type: "string", default: "2000,20000,100000,1000000" } } as const;
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const sizes = values.sizes.split(",").map(Number);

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
  year: measureYear,
};

console.log(
  `Node ${process.version} on ${process.platform}, ${cpus().length} x ${cpus()[0]?.model}`,
);
for (const [name, measure] of Object.entries(parts)) {
  if (positionals.length === 0 || positionals.includes(name)) await measure().finally(cleanUp);
}
