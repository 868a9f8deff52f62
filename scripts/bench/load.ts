// How the server holds up: over many calls, and beside slow work.
import fs from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { settleAll } from "../../test/support/assistant.js";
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

/** Wake is refused once imported memories are pending, so page 1 is timed either way. */
export async function measureWakeUnderLoad({ call, dir }: Subject): Promise<void> {
  const file = join(scratch(), "import.txt");
  fs.writeFileSync(
    file,
    Array.from({ length: IMPORTED }, (_, id) => `${textOf(id)} (${id})\n`).join(""),
  );
  let isRunning = true;
  const repeat = async (work: () => Promise<unknown>): Promise<void> => {
    while (isRunning) await work();
  };
  const times: number[] = [];
  const background = [
    repeat(() => call("recall", { pattern: "(\\w+\\s?)+#$" })),
    repeat(() => call("search", { query: "invoice rent savings quote 입금" })),
    repeat(async () => {
      times.push(await timed(() => call("wake")));
      await pause(5);
    }),
  ];
  await pause(3_000);
  const { code, stderr } = await cli(dir, ["import", file]);
  isRunning = false;
  await Promise.all(background);
  if (code !== 0) throw new Error(stderr);
  printTable("Wake beside a runaway recall, searches and an import of 100,000", [
    ["Wakes", "Median", "99th percentile"],
    [times.length, ms(percentile(times, 0.5)), ms(percentile(times, 0.99))],
  ]);
}
