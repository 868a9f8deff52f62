// How often search finds a relevant memory, beside MiniSearch with its defaults.
import { readFileSync } from "node:fs";
import MiniSearch from "minisearch";
import { z } from "zod";
import { openToolbox } from "../src/handlers/tools/table.js";
import { loadConfig } from "../src/runtime/config.js";
import { commandLog, openServices } from "../src/runtime/services.js";
import { withMarkers } from "../test/support/freelancer.js";
import { appendLog, makeFolder, removeFolder } from "../test/support/stores.js";

const CUTS = [1, 5, 10];

const memory = z.object({ date: z.string().date(), text: z.string() });
const question = z.object({ question: z.string() });
const conversation = z.object({
  name: z.string(),
  memories: memory.array(),
  questions: question.extend({ relevant: z.number().array() }).array(),
});
type Conversation = z.infer<typeof conversation>;

const topics = z
  .object({
    notes: memory.extend({ topic: z.string().nullable() }).array(),
    questions: question.extend({ topic: z.string() }).array(),
  })
  .transform(({ notes, questions }): Conversation[] => {
    const { memories, newest } = withMarkers(notes);
    const asked = questions.map((one) => ({ ...one, relevant: [newest.get(one.topic) ?? -1] }));
    return [{ name: "notes", memories, questions: asked }];
  });

function read(path: string): Conversation[] {
  try {
    return conversation
      .array()
      .or(topics)
      .parse(JSON.parse(readFileSync(path, "utf8")));
  } catch {
    console.error(
      "Usage: npm run bench:search -- <file>\nThe file must be JSON in a shape that docs/search.md describes.",
    );
    process.exit(2);
  }
}

async function askApocrypha({ memories, questions }: Conversation): Promise<number[][]> {
  const dir = makeFolder();
  const services = await openServices(loadConfig({ MEMORY_DIR: dir }), commandLog());
  try {
    appendLog(dir, memories);
    const toolbox = openToolbox(services);
    const answers: number[][] = [];
    for (const { question: query } of questions) {
      const reply = await toolbox.call(
        "apocrypha_search",
        { query },
        { services, writer: "bench" },
      );
      if (reply.isError) throw new Error(reply.text);
      answers.push(Array.from(reply.text.matchAll(/^#(\d+)/gm), ([, id]) => Number(id)));
    }
    return answers;
  } finally {
    await services.close();
    removeFolder(dir);
  }
}

function askBaseline({ memories, questions }: Conversation): number[][] {
  const index = new MiniSearch({ fields: ["text"] });
  index.addAll(memories.map(({ text }, id) => ({ id, text })));
  return questions.map((one) => index.search(one.question).map(({ id }) => id));
}

/** For each question, the place of the first relevant memory, or 0. */
function places({ questions }: Conversation, answers: number[][]): number[] {
  return questions.map(
    ({ relevant }, index) => (answers[index] ?? []).findIndex((id) => relevant.includes(id)) + 1,
  );
}

function printRow(name: string, method: string, cells: (string | number)[]): void {
  console.log(name.padEnd(12), method.padEnd(11), ...cells.map((cell) => `${cell}`.padStart(9)));
}

function printHits(name: string, byMethod: Record<string, number[]>): void {
  for (const [method, found] of Object.entries(byMethod)) {
    const hits = CUTS.map((cut) => found.filter((place) => place > 0 && place <= cut).length);
    const shares = hits.map((count) => `${((100 * count) / found.length).toFixed(1)}%`);
    printRow(name, method, [found.length, ...shares]);
  }
}

const conversations = read(process.argv[2] ?? "");
const total = { Apocrypha: [] as number[], MiniSearch: [] as number[] };
printRow("store", "method", ["questions", ...CUTS.map((cut) => `hit@${cut}`)]);
for (const one of conversations) {
  const Apocrypha = places(one, await askApocrypha(one));
  const MiniSearch = places(one, askBaseline(one));
  printHits(one.name, { Apocrypha, MiniSearch });
  total.Apocrypha.push(...Apocrypha);
  total.MiniSearch.push(...MiniSearch);
}
if (conversations.length > 1) printHits("all", total);
