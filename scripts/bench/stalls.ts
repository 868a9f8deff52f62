// The longest that slow work holds up other requests.
import { setTimeout as pause } from "node:timers/promises";
import { type Call, nextCallOf } from "../../test/support/assistant.js";
import { summaryOf, textOf } from "./data.js";
import { ms, succeed, timed } from "./measure.js";
import { ownerOf, printBySize, type Subject } from "./subjects.js";

const OLD_MEMORY = 1_231;
const PAUSE_BETWEEN_CALLS = { read: 5, note: 50 };
let notes = 0;

async function repeatDuring(work: Promise<unknown>, steps: (() => unknown)[]): Promise<void> {
  let isRunning = true;
  const loops = steps.map(async (step) => {
    while (isRunning) await step();
  });
  await Promise.all([work.finally(() => (isRunning = false)), ...loops]);
}

/** The slowest of the reads, and of the notes, that are sent for as long as `work` runs. */
async function slowestBeside(call: Call, work: Promise<unknown>): Promise<string> {
  const slowest = { read: 0, note: 0 };
  const calls = {
    read: () => succeed(call, "list", { topic: "legal" }),
    note: () => succeed(call, "note", { text: `${textOf(notes)} (${notes++})`, topic: "work" }),
  };
  const probes = (["read", "note"] as const).map((kind) => async () => {
    slowest[kind] = Math.max(slowest[kind], await timed(calls[kind]));
    await pause(PAUSE_BETWEEN_CALLS[kind]);
  });
  await repeatDuring(work, probes);
  return `${ms(slowest.read)} / ${ms(slowest.note)}`;
}

/** A note in between can put another block first, so a refusal's task is followed too. */
async function settle(call: Call): Promise<void> {
  let next = nextCallOf(await call("sleep"));
  while (next) {
    const { range } = next.given;
    next = nextCallOf(await call("sleep", { range, summary: summaryOf(range) }));
  }
}

async function register(base: string): Promise<void> {
  const body = JSON.stringify({ client_name: "Stranger", redirect_uris: ["http://127.0.0.1/"] });
  const response = await fetch(`${base}/register`, { method: "POST", body });
  if (!response.ok) throw new Error(await response.text());
  await response.text();
}

const WORK: Record<string, (subject: Subject) => Promise<unknown>> = {
  Nothing: () => pause(1_000),
  "Withdrawing an old memory": ({ call }) => succeed(call, "withdraw", { ids: [OLD_MEMORY] }),
  "The summaries after it": ({ call }) => settle(call),
  async "The first page"(subject) {
    const open = await ownerOf(subject);
    for (const path of ["/", "/memories", "/review"]) await open(path);
  },
  "Runaway recalls, searches and registrations": ({ call, base }) =>
    repeatDuring(pause(2_000), [
      () => call("recall", { pattern: "(\\w+\\s?)+\\d{9}" }),
      () => succeed(call, "search", { query: "invoice rent savings quote 입금" }),
      () => register(base),
    ]),
};

export async function measureStalls(subjects: Subject[]): Promise<void> {
  const rows: string[][] = [];
  for (const [name, work] of Object.entries(WORK)) {
    const row = [name];
    for (const subject of subjects) row.push(await slowestBeside(subject.call, work(subject)));
    rows.push(row);
  }
  printBySize("The slowest list / note, beside other work", subjects, rows);
}
