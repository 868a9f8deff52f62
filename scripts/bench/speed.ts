// Each call's median beside its floor, at every size.
import { join } from "node:path";
import { settleAll } from "../../test/support/assistant.js";
import { COMMON_WORD, RARE_WORD, summaryOf, textOf } from "./data.js";
import { callerOf, interleave, ms, printTable, succeed } from "./measure.js";
import { ripgrepOn, type Subject, scratch, serve, serveOfficial } from "./subjects.js";

type Row = (string | number)[];
const LARGEST_OFFICIAL = 100_000;
const PATTERNS = [RARE_WORD, COMMON_WORD, "rent|lease|landlord"];
const QUESTIONS = ["How much is the rent?", "Kestrel 견적", "runway in March 2025"];

function beside(time = NaN, floor = NaN): string {
  return `${ms(time)}, ${(time / floor).toFixed(1)}x ${ms(floor)}`;
}

async function recallRow(subjects: Subject[], pattern: string): Promise<Row> {
  const contenders = subjects.flatMap(({ call, dir }) => [
    () => succeed(call, "recall", { pattern }),
    ripgrepOn(join(dir, "LOG.txt"), pattern),
  ]);
  const times = await interleave(45, contenders);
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

export async function measureSpeed(sizes: number[], subjects: Subject[]): Promise<void> {
  // One floor for each subject: a shared one would be called more often, and so run warmer.
  const floors = await Promise.all(subjects.map(() => serve(scratch(), "floor-server.js")));
  const against = async (
    floorPath: string,
    tool: string,
    given: (round: number) => object,
    betweenRounds?: () => Promise<unknown>,
  ): Promise<string[]> => {
    const contenders = subjects
      .flatMap(({ call }, index) => [call, callerOf(`${floors[index]?.base}${floorPath}`)])
      .map((call) => (round: number) => succeed(call, tool, given(round)));
    const times = await interleave(1_500, contenders, betweenRounds);
    return subjects.map((_, index) => beside(times[index * 2], times[index * 2 + 1]));
  };
  const settle = async (): Promise<void> => {
    for (const { call } of subjects) await settleAll(call, undefined, summaryOf);
  };
  const searches = subjects.map(
    ({ call }) =>
      (round: number) =>
        succeed(call, "search", { query: QUESTIONS[round % QUESTIONS.length] }),
  );

  const rows: Row[] = [["wake; bare reply", ...(await against("/reply", "wake", () => ({})))]];
  for (const pattern of PATTERNS) rows.push(await recallRow(subjects, pattern));
  rows.push(["search", ...(await interleave(30, searches)).map(ms)]);
  const notes = await against("/append", "note", (round) => ({ text: textOf(round) }), settle);
  rows.splice(1, 0, ["note; bare append and sync", ...notes]);
  printTable("Median time, and its ratio to the floor", [
    ["Call; floor", ...sizes.map((size) => size.toLocaleString("en"))],
    ...rows,
    ...(await officialRows(sizes)),
  ]);
}
