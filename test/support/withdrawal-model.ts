// A life of notes and withdrawals, beside another program that knows nothing of withdrawing. Each
// secret is a word of its own, and what must be hidden is worked out from the log's text alone.
import fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect } from "vitest";
import { restoreMemories } from "../../src/handlers/operations/withdraw.js";
import { openToolbox } from "../../src/handlers/tools/table.js";
import { nextCallOf, type Reply } from "./assistant.js";
import { diskFaults } from "./disk-faults.js";
import { mirrorOn, savedIn, testGoogle } from "./mirror.js";
import { ownerOf } from "./owner.js";
import { appendLog, facts, linesOf, padded, storeWith, writeTree } from "./stores.js";

const SECRETS = /zq[a-z]{2}x/g;
const secret = (n: number) => `zq${String.fromCharCode(97 + (n % 26), 97 + Math.floor(n / 26))}x`;
const fact = (n: number) => `Roommate confided ${secret(n)} about rent.`;
const secretsIn = (text: string) => [...new Set(text.match(SECRETS))];
/** A faithful model repeats every secret that it is shown. */
const summaryOf = (sources: string) => `Of ${secretsIn(sources).join(" ")}`;

function hiddenWords(log: string[]) {
  const hidden = new Set<string>();
  for (const line of log) {
    const [, verb, id] = /^\S+ \S+ \[(withdraws|restores) #(\d+)\]/.exec(line) ?? [];
    const [word] = verb ? secretsIn(log[Number(id)]) : [];
    if (word) hidden[verb === "withdraws" ? "add" : "delete"](word);
  }
  return hidden;
}

const KINDS =
  `note correct restate withdraw withdraw restore forget restart sleep sleep takeTask answerTask
  mirror theyWithdraw theyRestore theyRestate theySummarise theyRewrite`.split(/\s+/);
const steps = fc.array(
  fc.record({
    kind: fc.constantFrom(...KINDS),
    at: fc.nat(),
    crashAt: fc.option(fc.nat(30), { freq: 2, nil: undefined }),
  }),
  { minLength: 10, maxLength: 18 },
);

class Life {
  /** How often a reply was checked while something was hidden. */
  static checked = 0;
  private dir = storeWith(facts(66).map((text, id) => (id % 16 === 9 ? fact(id) : text)));
  private made = 100;
  private memory;
  private google;
  private held?: { range: string; summary: string };

  constructor(private failDiskCall) {}

  async run(life) {
    this.theyWriteTree();
    this.google = await testGoogle();
    await this.restart();
    for (const { kind, at, crashAt } of life) {
      const log = linesOf(this.dir);
      const ids = log.flatMap((line, id) => (secretsIn(line).length > 0 ? [id] : []));
      const isOurs = !kind.startsWith("they") && kind !== "restart";
      const fault = isOurs && crashAt !== undefined && this.failDiskCall(crashAt, { crash: true });
      try {
        await this.take(kind, ids[at % ids.length], at, log);
      } finally {
        await this.memory.services.store.close();
        if (fault && fault.restore()) await this.restart();
      }
      await this.look(at);
    }
    await this.sleep(Infinity);
    expect((await this.call("wake")).isError).toBe(false);
    await this.mirror(true);
    await this.memory.services.close();
    await this.browse();
  }

  private async take(kind: string, id: number, at: number, log: string[]) {
    const words = log[id].replace(/^\S+ \S+ (\[[^\]]*\] )*/, "");
    const size = 2 ** (1 + (at % 6));
    const start = id - (id % size);
    const actions = {
      note: () => this.call("note", { text: fact(this.made++), pin: at % 2 === 0 }),
      correct: () => this.call("note", { text: fact(this.made++), replaces: [id] }),
      restate: async () => {
        const isReplaced = log.some((line) =>
          new RegExp(`\\[replaces[^\\]]* #${id}\\b`).test(line),
        );
        if (!isReplaced) await this.call("note", { text: words, replaces: [id], pin: true });
      },
      withdraw: () => this.call("withdraw", { ids: [id] }),
      restore: () => restoreMemories(this.memory.services, "owner", [id]).catch(() => {}),
      forget: () => this.call("forget", { range: `${start}-${start + size - 1}` }),
      restart: () => this.restart(),
      sleep: () => this.sleep(1 + (at % 9)),
      takeTask: async () => (this.held = answerTo(await this.call("sleep", {}, "slow"))),
      answerTask: async () => {
        const answer = this.held;
        this.held = undefined;
        if (answer) await this.call("sleep", answer, "slow");
      },
      mirror: () => this.mirror(false),
      theyWithdraw: () => appendLog(this.dir, [`[withdraws #${id}] Withdrawn.`]),
      theyRestore: () => appendLog(this.dir, [`[restores #${id}]`]),
      theyRestate: () => appendLog(this.dir, [`[replaces #${id}] ${words}`]),
      theySummarise: () => this.theyFill(log),
      theyRewrite: () => this.theyWriteTree(),
    };
    await actions[kind]();
  }

  private async restart() {
    await this.memory?.services.close();
    this.memory = await mirrorOn(this.dir, this.google.env);
    // Which tasks were handed out is known only to the process that did it.
    this.held = undefined;
  }

  private expectClean(text: string) {
    const hidden = hiddenWords(linesOf(this.dir));
    Life.checked += Math.sign(hidden.size);
    expect(
      secretsIn(text).filter((word) => hidden.has(word)),
      text,
    ).toEqual([]);
  }

  private async call(tool: string, given = {}, writer = "test") {
    const { services } = this.memory;
    const reply = await openToolbox(services).call(`apocrypha_${tool}`, given, {
      services,
      writer,
    });
    this.expectClean(reply.text);
    return reply;
  }

  private async sleep(times: number) {
    let answer = answerTo(await this.call("sleep"));
    for (let done = 0; answer && done < times; done++) {
      answer = answerTo(await this.call("sleep", answer));
    }
  }

  private async look(at: number) {
    await this.call("wake");
    await this.call("sleep", { batch: true });
    for (const range of ["0-127", "0-63", "0-31", "32-63", "64-79"])
      await this.call("zoom", { range });
    await this.call("search", { query: "roommate confided rent", limit: 50 });
    const log = linesOf(this.dir);
    const hidden = [...hiddenWords(log)];
    const shown = log.filter((line) => secretsIn(line).some((word) => !hidden.includes(word)));
    const { text } = await this.call("recall", { pattern: "zq" });
    expect(Number.parseInt(text, 10)).toBe(shown.length);
    if (hidden.length === 0) return;
    const query = hidden[at % hidden.length];
    expect(await this.call("search", { query })).not.toHaveProperty(
      "text",
      expect.stringContaining("(withdrawn)"),
    );
  }

  private async mirror(mustWork: boolean) {
    const problem = await this.memory.sync().then(
      (result) => result.problem,
      (error) => error,
    );
    if (mustWork) expect(problem).toBeUndefined();
    if (!problem) this.expectClean(this.google.doc.lines().join("\n"));
    expect(secretsIn(savedIn(this.dir).join())).toEqual([]);
  }

  private async browse() {
    const owner = await ownerOf(this.dir);
    const log = linesOf(this.dir);
    const ids = log.flatMap((line, id) => (secretsIn(line).length > 0 ? [id] : []));
    const paths = [
      "/",
      "/cover",
      "/memories",
      "/memories?q=roommate",
      "/blocks/0-63",
      "/blocks/0-15",
    ];
    for (const path of [...paths, ...ids.map((id) => `/memories/${id}`)]) {
      const { status, body } = await owner.get(path);
      expect(status).toBe(200);
      this.expectClean(body);
    }
    await owner.close();
  }

  private theirSummary(log: string[], range: string) {
    const [first, last] = range.split("-").map(Number);
    return `Their ${range}: ${summaryOf(log.slice(first, last + 1).join())}`;
  }

  private theyWriteTree() {
    const log = linesOf(this.dir);
    writeTree(this.dir, log.length, (range) => this.theirSummary(log, range));
  }

  private theyFill(log: string[]) {
    for (let size = 2; size <= log.length; size *= 2) {
      const path = join(this.dir, "TREE", String(size));
      for (
        let start = (fs.statSync(path).size / 288) * size;
        start + size <= log.length;
        start += size
      ) {
        fs.appendFileSync(
          path,
          padded(this.theirSummary(log, `${start}-${start + size - 1}`), 288),
        );
      }
    }
  }
}

function answerTo(reply: Reply) {
  const range = nextCallOf(reply)?.given.range;
  const sources = reply.text.slice(reply.text.indexOf("Compress block"));
  return range && { range, summary: summaryOf(sources) };
}

export async function checkLives(numRuns: number) {
  const failDiskCall = diskFaults();
  Life.checked = 0;
  const property = fc.asyncProperty(steps, (life) => new Life(failDiskCall).run(life));
  await fc.assert(property, { numRuns, endOnFailure: true });
  return Life.checked;
}
