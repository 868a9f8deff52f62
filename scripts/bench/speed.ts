// Each call's median beside its floor, at every size.
import { join } from "node:path";
import { type Call, settleAll } from "../../test/support/assistant.js";
import { COMMON_WORD, RARE_WORD, summaryOf, textOf } from "./data.js";
import { callerOf, interleave, ms, succeed } from "./measure.js";
import { printBySize, ripgrepOn, type Subject, scratch, serve, serveOfficial } from "./subjects.js";

type Row = string[];
const LARGEST_OFFICIAL = 20_000;
const ROUNDS = 900;
const PATTERNS = [RARE_WORD, COMMON_WORD, "rent|lease|landlord", "paid invoice \\d+"];
const QUESTIONS = ["How much is the rent?", "Kestrel 견적", "runway in March 2025"];

function beside(time = NaN, floor = NaN): string {
  return `${ms(time)}, ${(time / floor).toFixed(1)}x ${ms(floor)}`;
}

async function recallRow(subjects: Subject[], pattern: string): Promise<Row> {
  const contenders = subjects.flatMap(({ call, dir }) => [
    () => succeed(call, "recall", { pattern }),
    ripgrepOn(join(dir, "LOG.txt"), pattern),
  ]);
  const times = await interleave(30, contenders);
  const cells = subjects.map((_, index) => beside(times[index * 2], times[index * 2 + 1]));
  return [`recall \`${pattern.replaceAll("|", "\\|")}\`; ripgrep`, ...cells];
}

async function officialRows(sizes: number[]): Promise<Row[]> {
  const clients = [];
  for (const size of sizes.filter((one) => one <= LARGEST_OFFICIAL)) {
    clients.push(await serveOfficial(size));
  }
  const calls = {
    search_nodes: () => ({ query: RARE_WORD }),
    add_observations: (round: number) => ({
      observations: [{ entityName: "e0", contents: [`${textOf(round)} ${round}`] }],
    }),
    read_graph: () => ({}),
  };
  const rows: Row[] = [];
  for (const [name, argumentsOf] of Object.entries(calls)) {
    const cells: string[] = [];
    for (const client of clients) {
      const use = (round: number) => client.callTool({ name, arguments: argumentsOf(round) });
      // Its reply holds the whole graph, which its own client refuses past a size.
      cells.push(
        await interleave(3, [use]).then(
          ([time = NaN]) => ms(time),
          () => "failed",
        ),
      );
    }
    rows.push([`official \`${name}\``, ...sizes.map((_, index) => cells[index] ?? "")]);
  }
  return rows;
}

/** Each floor is first given its subject's reply, so that both send the same text. */
async function againstFloors(
  subjects: Subject[],
  floorPath: string,
  ask: (call: Call, round: number) => Promise<string>,
  betweenRounds?: () => Promise<unknown>,
): Promise<Row> {
  const calls: Call[] = [];
  for (const { call } of subjects) {
    // One floor for each subject: a shared one would be called more often, and so run warmer.
    const { base } = await serve(scratch(), "floor-server.js");
    const content = [{ type: "text", text: await ask(call, 2 * ROUNDS) }];
    await fetch(base, { method: "PUT", body: JSON.stringify({ result: { content } }) });
    calls.push(call, callerOf(base + floorPath));
  }
  const contenders = calls.map((call) => (round: number) => ask(call, round));
  const times = await interleave(ROUNDS, contenders, betweenRounds);
  return subjects.map((_, index) => beside(times[index * 2], times[index * 2 + 1]));
}

export async function measureSpeed(subjects: Subject[]): Promise<void> {
  const rows: Row[] = [];
  for (const tool of ["wake", "list"]) {
    const cells = await againstFloors(subjects, "/reply", (call) => succeed(call, tool));
    rows.push([`${tool}; the same text`, ...cells]);
  }
  const note = (call: Call, round: number): Promise<string> =>
    succeed(call, "note", { text: textOf(round), topic: "work" });
  const settle = async (): Promise<void> => {
    for (const { call } of subjects) await settleAll(call, undefined, summaryOf);
  };
  rows.push(["note; append and sync", ...(await againstFloors(subjects, "/append", note, settle))]);
  for (const pattern of PATTERNS) rows.push(await recallRow(subjects, pattern));
  const searches = subjects.map(
    ({ call }) =>
      (round: number) =>
        succeed(call, "search", { query: QUESTIONS[round % QUESTIONS.length] }),
  );
  rows.push(["search", ...(await interleave(30, searches)).map(ms)]);
  rows.push(...(await officialRows(subjects.map(({ size }) => size))));
  printBySize("Median time of a call, and its ratio to its floor", subjects, rows);
}
