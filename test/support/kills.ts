// Two real servers and the command line write to one store while the servers are killed.
import fs from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import fc from "fast-check";
import { nextCallOf } from "./assistant.js";
import { httpCaller } from "./clients.js";
import { cli, serveProcess } from "./process.js";

/** Forgets stay below this id, so any later summary, once acknowledged, must stay. */
const FORGETTABLE = 16;

class Run {
  notes: { id: number; text: string }[] = [];
  settled = new Map<string, number>();
  askedAgain: string[] = [];
  refusals: string[] = [];
  forgets = 0;
  kills = 0;
  repairs = 0;
  private serial = 0;

  constructor(private dir: string) {}

  async note(call) {
    const text = `Note ${this.serial++} 월세 ${"x".repeat(this.serial % 200)}`.trim();
    const reply = await call("note", { text });
    if (!reply.isError) this.notes.push({ id: Number(/#(\d+)/.exec(reply.text)[1]), text });
    else if (!reply.text.includes("cut short")) this.refusals.push(reply.text);
    // A kill between the two pages of one record leaves a line that only the owner may judge.
    else if ((await cli(this.dir, ["repair", "--drop-tail"])).stdout.includes("Done"))
      this.repairs++;
  }

  async sleep(call) {
    const asked = performance.now();
    const summaries = nextCallOf(await call("sleep", { batch: true }))?.given.summaries ?? [];
    const ranges: string[] = summaries.map(({ range }) => range);
    this.askedAgain.push(...ranges.filter((range) => this.settled.get(range) < asked));
    const answers = ranges.slice(0, 8).map((range) => ({ range, summary: `About ${range}.` }));
    if ((await call("sleep", { summaries: answers })).isError) return;
    for (const { range } of answers) {
      const isLasting = Number.parseInt(range, 10) >= FORGETTABLE;
      if (isLasting && !this.settled.has(range)) this.settled.set(range, performance.now());
    }
  }

  async forget(call) {
    const first = (this.serial * 2) % FORGETTABLE;
    if (!(await call("forget", { range: `${first}-${first + 1}` })).isError) this.forgets++;
    await pause(60);
  }

  async serveAndKill(delays: number[]) {
    for (const delay of delays) {
      const server = await serveProcess(this.dir);
      const call = httpCaller(server.base);
      // A cold server may not finish one of each before the kill.
      for (const work of ["note", "forget", "sleep"] as const) await this[work](call);
      const untilDead = async (work: "note" | "sleep" | "forget") => {
        while (!server.child.killed) {
          await this[work](call).catch((error) => {
            if (!server.child.killed) throw error;
          });
        }
      };
      const kill = pause(delay).then(() => server.stop("SIGKILL"));
      await Promise.all([kill, ...(["note", "sleep", "sleep", "forget"] as const).map(untilDead)]);
      this.kills++;
    }
  }
}

export async function killRun(dir: string, kills: number) {
  const run = new Run(dir);
  const delays = fc.sample(fc.noBias(fc.integer({ min: 5, max: 250 })), {
    numRuns: kills,
    seed: 1,
  });
  const viaCli = async (_tool, { text }) => {
    const { code, stdout, stderr } = await cli(dir, ["note", text]);
    return { text: stdout + stderr, isError: code !== 0 };
  };
  const half = Math.floor(kills / 2);
  await Promise.all([
    run.serveAndKill(delays.slice(0, half)),
    run.serveAndKill(delays.slice(half)),
    (async () => {
      while (run.kills < kills) await run.note(viaCli);
    })(),
  ]);
  await run.note(viaCli);
  const log = fs.readFileSync(join(dir, "LOG.txt"), "utf8").split("\n");
  const isStored = ({ id, text }) => log[id]?.replace(/ \S+/, "").trimEnd() === `#${id} ${text}`;
  return {
    kills: run.kills,
    acknowledged: { notes: run.notes.length, summaries: run.settled.size, forgets: run.forgets },
    repairs: run.repairs,
    faults: {
      lostNotes: run.notes.filter((note) => !isStored(note)),
      idsGivenTwice: run.notes.length - new Set(run.notes.map(({ id }) => id)).size,
      lostSummaries: run.askedAgain,
      refusals: run.refusals,
      findings: JSON.parse((await cli(dir, ["verify", "--json"])).stdout).findings,
    },
  };
}

export const NO_FAULTS = {
  lostNotes: [],
  idsGivenTwice: 0,
  lostSummaries: [],
  refusals: [],
  findings: [],
};
