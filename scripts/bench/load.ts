// How the server holds up: over many calls, and beside slow work.
import fs from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { type Call, settleAll } from "../../test/support/assistant.js";
import { cli } from "../../test/support/process.js";
import { makeStore, RARE_WORD, summaryOf, textOf } from "./data.js";
import { ms, percentile, printTable, residentMegabytes, succeed, timed } from "./measure.js";
import { type Subject, scratch, serve } from "./subjects.js";

const CALLS = 100_000;
const SAMPLES = 5;
const IMPORTED = 100_000;

export async function measureGrowth(): Promise<void> {
  const { call, pid } = await serve(scratch(makeStore(2_000)));
  const resident: number[] = [];
  for (let done = 1; done <= CALLS; done++) {
    if (done % 100 === 0)
      await settleAll(call, await call("note", { text: textOf(done) }), summaryOf);
    else if (done % 10 === 1) await succeed(call, "recall", { pattern: RARE_WORD });
    else if (done % 10 === 2) await succeed(call, "search", { query: `invoice ${done}` });
    else if (done % 2 === 0) await succeed(call, "zoom", { range: "16-31" });
    else await succeed(call, "wake");
    if (done % (CALLS / SAMPLES) === 0) resident.push(residentMegabytes(pid));
  }
  printTable("Resident memory over mixed calls, from 2,000 memories", [
    [
      "Calls",
      ...resident.map((_, index) => ((index + 1) * (CALLS / SAMPLES)).toLocaleString("en")),
    ],
    ["MB", ...resident],
  ]);
}

/** Times a wake every few milliseconds for as long as `work` runs. */
async function wakesBeside(
  name: string,
  call: Call,
  work: () => Promise<unknown>,
): Promise<string[]> {
  const times: number[] = [];
  await repeatDuring(work(), async () => {
    times.push(await timed(() => call("wake")));
    await pause(5);
  });
  return [name, String(times.length), ms(percentile(times, 0.5)), ms(percentile(times, 0.99))];
}

async function repeatDuring(
  work: Promise<unknown>,
  ...steps: (() => Promise<unknown>)[]
): Promise<void> {
  let isRunning = true;
  const loops = steps.map(async (step) => {
    while (isRunning) await step();
  });
  await work.finally(() => {
    isRunning = false;
  });
  await Promise.all(loops);
}

async function register(base: string, count: number): Promise<void> {
  const body = JSON.stringify({ client_name: "Stranger", redirect_uris: ["http://127.0.0.1/"] });
  for (let done = 0; done < count; done++) {
    const response = await fetch(`${base}/register`, { method: "POST", body });
    if (!response.ok) throw new Error(await response.text());
    await response.text();
  }
}

/** Once imported memories are pending, what is timed is wake's refusal with its task. */
export async function measureWakeUnderLoad({ call, dir, base }: Subject): Promise<void> {
  const file = join(scratch(), "import.txt");
  const lines = Array.from({ length: IMPORTED }, (_, id) => `${textOf(id)} (${id})`);
  fs.writeFileSync(file, lines.join("\n"));
  const importAll = async (): Promise<void> => {
    const { code, stderr } = await cli(dir, ["import", file]);
    if (code !== 0) throw new Error(stderr);
  };
  const slowWork = (): Promise<void> =>
    repeatDuring(
      pause(3_000).then(importAll),
      () => call("recall", { pattern: "(\\w+\\s?)+\\d{9}" }),
      () => call("search", { query: "invoice rent savings quote 입금" }),
    );
  printTable("Wake at 100,000 memories, beside other work", [
    ["Beside", "Wakes", "Median", "99th percentile"],
    await wakesBeside("Nothing", call, () => pause(3_000)),
    await wakesBeside("10,000 registrations", call, () => register(base, 10_000)),
    await wakesBeside("A runaway recall, searches and an import of 100,000", call, slowWork),
  ]);
}
