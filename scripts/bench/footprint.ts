// Time to the first answer, memory held, and the long commands.
import fs from "node:fs";
import { join } from "node:path";
import { cli } from "../../test/support/process.js";
import { COMMON_WORD } from "./data.js";
import { ms, peakMegabytes, printTable, succeed, timed } from "./measure.js";
import { printBySize, type Subject, scratch, sealedStore, serve } from "./subjects.js";

/** Leaves a warm server running for each size. */
export async function measureStart(sizes: number[]): Promise<Subject[]> {
  const subjects: Subject[] = [];
  const [wakes, searches] = [["First wake"], ["First search"]];
  for (const size of sizes) {
    const dir = await sealedStore(size);
    const started = performance.now();
    const server = await serve(dir);
    await succeed(server.call, "wake");
    wakes.push(ms(performance.now() - started));
    await succeed(server.call, "search", { query: COMMON_WORD });
    searches.push(ms(performance.now() - started));
    subjects.push({ ...server, size });
  }
  printBySize("From starting the process", subjects, [wakes, searches]);
  return subjects;
}

export function printPeaks(subjects: Subject[]): void {
  const unit = fs.readFileSync(new URL("../../deploy/apocrypha.service", import.meta.url), "utf8");
  printBySize(`Over all of the above; the unit has ${/^MemoryMax=.*/m.exec(unit)?.[0]}`, subjects, [
    ["Peak resident memory", ...subjects.map(({ pid }) => `${peakMegabytes(pid)} MB`)],
  ]);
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
