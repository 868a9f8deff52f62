// A year of one person's conversations, by an assistant that only follows each reply's `Next:` line.
import fs from "node:fs";
import { startServer } from "../../src/handlers/server.js";
import { loadConfig } from "../../src/runtime/config.js";
import { commandLog, openServices } from "../../src/runtime/services.js";
import { type Call, settleAll, wakePages } from "../../test/support/assistant.js";
import { startChatApi } from "../../test/support/chat-api.js";
import { SECRETS } from "../../test/support/process.js";
import { fixture, linesOf } from "../../test/support/stores.js";
import { callerOf, printTable, succeed } from "./measure.js";
import { scratch } from "./subjects.js";

interface Note {
  date: string;
  conversation: number;
  text: string;
  pin?: boolean;
  replaces?: number[];
  until?: string;
}
type Save = (call: Call, notes: Note[], firstId: number) => Promise<void>;

const YEAR: { notes: Note[]; summaries: Record<string, string> } = JSON.parse(
  fs.readFileSync(fixture("nurse-year.json"), "utf8"),
);

const summaryOf = (range: string): string => YEAR.summaries[range] ?? "";
const itemOf = ({ text, pin, replaces, until }: Note): object => ({ text, pin, replaces, until });

async function note(call: Call, given: object): Promise<void> {
  await settleAll(call, { text: await succeed(call, "note", given), isError: false }, summaryOf);
}

const oneByOne: Save = async (call, notes) => {
  for (const one of notes) await note(call, itemOf(one));
};

/** A note that replaces one of the same conversation starts a new list, as it needs that one's id. */
const inLists: Save = async (call, notes, firstId) => {
  const split = notes.findIndex(({ replaces = [] }) => replaces.some((id) => id >= firstId));
  await note(call, { notes: (split < 0 ? notes : notes.slice(0, split)).map(itemOf), batch: true });
  if (split >= 0) await inLists(call, notes.slice(split), firstId + split);
};

/** A run that skipped work would look cheap. */
function checkTree(dir: string): void {
  for (const [range, summary] of Object.entries(YEAR.summaries)) {
    const [first = 0, last = 0] = range.split("-").map(Number);
    const size = last - first + 1;
    if (linesOf(dir, `TREE/${size}`)[first / size] !== summary) {
      throw new Error(`Block ${range} does not hold its summary.`);
    }
  }
}

/** The server runs in this process, so that it can be given each conversation's date. */
async function replay(save: Save, env: Record<string, string> = {}): Promise<(string | number)[]> {
  const dir = scratch();
  const config = loadConfig({ MEMORY_DIR: dir, PORT: "0", ...SECRETS, ...env });
  const services = await openServices(config, commandLog());
  const server = await startServer(services);
  const uncounted = callerOf(`${server.origin}/mcp`);
  const tools: string[] = [];
  const call: Call = (tool, given) => {
    tools.push(tool);
    return uncounted(tool, given);
  };
  const pages: number[] = [];
  try {
    for (const conversation of new Set(YEAR.notes.map((one) => one.conversation))) {
      const notes = YEAR.notes.filter((one) => one.conversation === conversation);
      const [first] = notes as [Note];
      services.today = () => first.date;
      pages.push((await wakePages(call)).length);
      await save(call, notes, YEAR.notes.indexOf(first));
    }
    await wakePages(uncounted);
    checkTree(dir);
  } finally {
    await server.close();
    await services.close();
  }
  const callsOf = (tool: string): number => tools.filter((one) => one === tool).length;
  return [tools.length, callsOf("sleep"), callsOf("note"), callsOf("wake"), pages.join(" ")];
}

export async function measureYear(): Promise<void> {
  const api = await startChatApi(({ range }) => summaryOf(range));
  try {
    printTable(`A year of ${YEAR.notes.length} notes, each conversation opening with a wake`, [
      ["Notes are saved", "Calls", "Upkeep", "Note calls", "Wake calls", "Pages of each wake"],
      ["One a call", ...(await replay(oneByOne))],
      ["In lists, with `batch`", ...(await replay(inLists))],
      ["In lists, with the owner's model", ...(await replay(inLists, api.env))],
    ]);
    console.log(`\nThe stand-in for the owner's model was sent ${api.requests.length} requests.`);
  } finally {
    await api.close();
  }
}
