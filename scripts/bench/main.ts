// npm run bench -- [--sizes 2000,20000] [speed] [commands] [cost] [year]
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { measureCost } from "./cost.js";
import { measureCommands, measureStart, printPeaks } from "./footprint.js";
import { measurePage } from "./page.js";
import { measureSpeed } from "./speed.js";
import { measureStalls } from "./stalls.js";
import { cleanUp, sealedStore } from "./subjects.js";
import { measureYear } from "./year.js";

const options = { sizes: { type: "string", default: "2000,20000,200000" } } as const;
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const sizes = values.sizes.split(",").map(Number);

const parts: Record<string, () => Promise<void>> = {
  async speed() {
    const subjects = await measureStart(sizes);
    await measureSpeed(subjects);
    await measureStalls(subjects);
    await measurePage(subjects);
    printPeaks(subjects);
  },
  commands: async () => measureCommands(await sealedStore(20_000)),
  cost: measureCost,
  year: measureYear,
};

console.log(
  `Node ${process.version} on ${process.platform}, ${cpus().length} x ${cpus()[0]?.model}`,
);
for (const [name, measure] of Object.entries(parts)) {
  if (positionals.length === 0 || positionals.includes(name)) await measure().finally(cleanUp);
}
