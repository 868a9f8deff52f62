// How often search finds a relevant memory, beside MiniSearch with its defaults.
import MiniSearch from "minisearch";
import { callTool } from "../src/handlers/tools/table.js";
import { loadConfig } from "../src/runtime/config.js";
import { commandLog, openServices } from "../src/runtime/services.js";
import { Store } from "../src/runtime/store/store.js";
import { draftsOf, type Life, readLives } from "../test/support/questions.js";
import { appendLog, makeFolder, removeFolder } from "../test/support/stores.js";

const CUTS = [1, 5, 10];
const METHODS = ["Apocrypha", "MiniSearch"] as const;

/** For each question, the place of the first relevant memory, or 0. */
type Places = { typed: number[]; also: number[] };
type Ask = (query: string, also: string[]) => Promise<number[]> | number[];

function read(path: string): Life[] {
  try {
    return readLives(path);
  } catch {
    console.error(
      "Usage: npm run bench:search -- <file>\nThe file must be JSON in a shape that docs/search.md describes.",
    );
    process.exit(2);
  }
}

async function placesOf({ questions }: Life, ask: Ask): Promise<Places> {
  const places: Places = { typed: [], also: [] };
  for (const { question, also, relevant } of questions) {
    const placeIn = (ids: number[]): number => ids.findIndex((id) => relevant.includes(id)) + 1;
    places.typed.push(placeIn(await ask(question, [])));
    places.also.push(placeIn(await ask(question, also)));
  }
  return places;
}

async function askApocrypha(life: Life): Promise<Places> {
  const dir = makeFolder();
  const opened = await openServices(loadConfig({ MEMORY_DIR: dir }), commandLog());
  // "Last month" must not depend on when the benchmark is run.
  const today = (): string => life.memories.at(-1)?.date ?? opened.today();
  const services = { ...opened, store: new Store(dir, today) };
  try {
    appendLog(dir, draftsOf(life));
    return await placesOf(life, async (query, also) => {
      const input = also.length > 0 ? { query, also } : { query };
      const reply = await callTool("apocrypha_search", input, { services, writer: "bench" });
      if (reply.isError) throw new Error(reply.text);
      return Array.from(reply.text.matchAll(/^#(\d+)/gm), ([, id]) => Number(id));
    });
  } finally {
    await Promise.all([services.store.close(), opened.close()]);
    removeFolder(dir);
  }
}

function askBaseline(life: Life): Promise<Places> {
  const index = new MiniSearch({ fields: ["text"] });
  index.addAll(draftsOf(life).map(({ text }, id) => ({ id, text })));
  return placesOf(life, (query, also) =>
    index.search([query, ...also].join(" ")).map(({ id }) => id),
  );
}

function printRow(name: string, method: string, cells: (string | number)[]): void {
  console.log(name.padEnd(9), method.padEnd(11), ...cells.map((cell) => `${cell}`.padStart(9)));
}

function printHits(name: string, method: string, runs: Places[]): void {
  const [typed, also] = [runs.flatMap((run) => run.typed), runs.flatMap((run) => run.also)];
  const shares = [typed, also].flatMap((places) =>
    CUTS.map((cut) => {
      const hits = places.filter((place) => place > 0 && place <= cut).length;
      return `${((100 * hits) / places.length).toFixed(1)}%`;
    }),
  );
  printRow(name, method, [typed.length, ...shares]);
}

const lives = read(process.argv[2] ?? "");
const runs: Record<(typeof METHODS)[number], Places>[] = [];
const columns = ["typed", "also"].flatMap((way) => CUTS.map((cut) => `${way}@${cut}`));
printRow("store", "method", ["questions", ...columns]);
for (const life of lives) {
  const run = { Apocrypha: await askApocrypha(life), MiniSearch: await askBaseline(life) };
  runs.push(run);
  for (const method of METHODS) printHits(life.name, method, [run[method]]);
}
for (const method of lives.length > 1 ? METHODS : []) {
  printHits(
    "all",
    method,
    runs.map((run) => run[method]),
  );
}
