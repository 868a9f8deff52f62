// A year of one person's conversations, by an assistant that only follows each reply's `Next:` line.
import fs from "node:fs";
import { startServer } from "../../src/handlers/server.js";
import { loadConfig } from "../../src/runtime/config.js";
import { commandLog, openServices } from "../../src/runtime/services.js";
import { Store } from "../../src/runtime/store/store.js";
import { type Call, nextCallOf, settleAll, wakePages } from "../../test/support/assistant.js";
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

const YEAR: { notes: Note[]; summaries: Record<string, string>; labels: Record<string, number[]> } =
  JSON.parse(fs.readFileSync(fixture("nurse-year.json"), "utf8"));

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
async function replay<Result>(
  save: Save,
  env: Record<string, string>,
  report: (tools: string[], call: Call) => Result | Promise<Result>,
): Promise<Result> {
  const dir = scratch();
  const config = loadConfig({ MEMORY_DIR: dir, PORT: "0", ...SECRETS, ...env });
  let day = YEAR.notes[0]?.date ?? "";
  const today = (): string => day;
  const opened = await openServices(config, commandLog());
  const services = { ...opened, today, store: new Store(dir, today) };
  const server = await startServer(services);
  const uncounted = callerOf(`${server.origin}/mcp`);
  const tools: string[] = [];
  const call: Call = (tool, given) => {
    tools.push(tool);
    return uncounted(tool, given);
  };
  try {
    for (const conversation of new Set(YEAR.notes.map((one) => one.conversation))) {
      const notes = YEAR.notes.filter((one) => one.conversation === conversation);
      const [first] = notes as [Note];
      day = first.date;
      await wakePages(call);
      await save(call, notes, YEAR.notes.indexOf(first));
    }
    await wakePages(uncounted);
    checkTree(dir);
    return await report(tools, uncounted);
  } finally {
    await server.close();
    await Promise.all([services.store.close(), opened.close()]);
  }
}

function countCalls(tools: string[]): number[] {
  const callsOf = (tool: string): number => tools.filter((one) => one === tool).length;
  return [tools.length, ...["wake", "note", "sleep"].map(callsOf)];
}

/** How many of these memories the tool's pages hold word for word, and at what size. */
async function shareOf(call: Call, tool: string, ids: number[]): Promise<(string | number)[]> {
  const pages: string[] = [];
  for (let given: object | undefined = {}; given; ) {
    const text = await succeed(call, tool, given);
    pages.push(text);
    given = nextCallOf({ text, isError: false })?.given;
  }
  const all = pages.join("");
  const held = ids.filter(
    (id) => all.includes(`#${id} `) && all.includes(YEAR.notes[id]?.text ?? ""),
  );
  return [`${held.length} of ${ids.length}`, pages.length, Buffer.byteLength(all)];
}

async function presentRows(call: Call): Promise<(string | number)[][]> {
  const replaced = YEAR.notes.flatMap(({ replaces = [] }) => replaces);
  const current = [...YEAR.notes.keys()].filter((id) => !replaced.includes(id));
  const unlabelled = await shareOf(call, "wake", current);
  for (const [name, ids] of Object.entries(YEAR.labels)) {
    await succeed(call, "label", name === "past" ? { ids, past: true } : { ids, topic: name });
  }
  await settleAll(call);
  const notPast = current.filter((id) => !YEAR.labels.past?.includes(id));
  return [
    ["Wake", ...unlabelled],
    ["Wake, once labelled", ...(await shareOf(call, "wake", current))],
    ["List, of those not past", ...(await shareOf(call, "list", notPast))],
  ];
}

export async function measureYear(): Promise<void> {
  const api = await startChatApi(({ range }) => summaryOf(range));
  try {
    printTable(`A year of ${YEAR.notes.length} notes, each conversation opening with a wake`, [
      ["Notes are saved", "Calls", "Wakes", "Notes", "Upkeep"],
      ["One a call", ...(await replay(oneByOne, {}, countCalls))],
      ["In lists, with `batch`", ...(await replay(inLists, {}, countCalls))],
      ["In lists, with the owner's model", ...(await replay(inLists, api.env, countCalls))],
    ]);
    console.log(`\nThe stand-in for the owner's model was sent ${api.requests.length} requests.`);
    printTable("The current memories at the end of that year", [
      ["Reader", "Holds", "Pages", "Bytes"],
      ...(await replay(inLists, {}, (_, call) => presentRows(call))),
    ]);
  } finally {
    await api.close();
  }
}
