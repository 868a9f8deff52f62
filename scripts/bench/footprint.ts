// Time to the first answer, memory held, and the long commands.
import fs from "node:fs";
import { join } from "node:path";
import { cli } from "../../test/support/process.js";
import { COMMON_WORD } from "./data.js";
import { ms, printTable, residentMegabytes, succeed, timed } from "./measure.js";
import { type Subject, scratch, serve } from "./subjects.js";

async function use({ call }: Subject): Promise<void> {
  for (let round = 0; round < 50; round++) await succeed(call, "wake");
  await succeed(call, "recall", { pattern: COMMON_WORD });
}

async function footprintOf(dir: string): Promise<{ subject: Subject; cells: string[] }> {
  const bare = await serve(dir, "server-without-search.js");
  await use(bare);
  const withoutIndex = residentMegabytes(bare.pid);
  await bare.stop();

  const started = performance.now();
  const since = (): string => ms(performance.now() - started);
  const subject = await serve(dir);
  const listening = since();
  await succeed(subject.call, "wake");
  const firstWake = since();
  await succeed(subject.call, "search", { query: COMMON_WORD });
  const firstSearch = since();
  await use(subject);
  const memory = [withoutIndex, residentMegabytes(subject.pid)].map((size) => `${size} MB`);
  return { subject, cells: [listening, firstWake, firstSearch, ...memory] };
}

/** Leaves a warm server running on each store. */
export async function measureFootprint(sizes: number[], dirs: string[]): Promise<Subject[]> {
  const subjects: Subject[] = [];
  const rows = [
    [
      "Memories",
      "Listening",
      "First wake",
      "First search",
      "Resident without the index",
      "With it",
    ],
  ];
  for (const [index, dir] of dirs.entries()) {
    const { subject, cells } = await footprintOf(dir);
    subjects.push(subject);
    rows.push([sizes[index]?.toLocaleString("en") ?? "", ...cells]);
  }
  printTable("From a cold start of the process", rows);
  return subjects;
}

export async function measureCommands(dir: string): Promise<void> {
  const [out, fresh, restored] = [scratch(), scratch(), scratch()];
  const [lines, archive] = [join(out, "export.jsonl"), join(out, "backup.tar.gz")];
  const commands: [string, ...string[]][] = [
    [dir, "export", "--format", "jsonl", "--output", lines],
    [fresh, "import", lines],
    [dir, "verify"],
    [dir, "backup", archive],
    [restored, "restore", archive],
  ];
  const times: string[] = [];
  for (const [store, ...args] of commands) {
    const run = async (): Promise<void> => {
      const { code, stderr } = await cli(store, args);
      if (code !== 0) throw new Error(stderr);
    };
    times.push(ms(await timed(run)));
  }
  const count = fs.statSync(join(fresh, "LOG.txt")).size / 320;
  printTable(`Commands on ${count.toLocaleString("en")} memories`, [
    commands.map(([, name]) => name ?? ""),
    times,
  ]);
}
