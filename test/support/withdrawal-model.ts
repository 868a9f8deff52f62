// A life of notes and withdrawals in several processes, beside a program that knows nothing of
// withdrawing, on a disk that fills, fails and damages records. What must be hidden is worked out
// from the lines as they were written, with none of the product's code.
import fs from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, vi } from "vitest";
import { restoreMemories } from "../../src/handlers/operations/bookkeeping.js";
import { backUp } from "../../src/runtime/backup/backup.js";
import { nextCallOf, type Reply } from "./assistant.js";
import { edit, splice } from "./damage.js";
import { diskFaults } from "./disk-faults.js";
import { mirrorOn, savedIn, testGoogle } from "./mirror.js";
import { ownerOf } from "./owner.js";
import { cli } from "./process.js";
import { standingOn } from "./standing-model.js";
import { appendLog, facts, padded, storeWith, tempFolder, writeTree } from "./stores.js";

/** Three letters, or an amount. */
const secret = (n: number) => (n % 2 ? `QZ${String.fromCharCode(65 + (n >> 1))}` : `${911 + n}000`);
const fact = (n: number) => `Roommate confided ${secret(n)} about rent.`;
const respelt = (word: string, n: number) =>
  word.startsWith("QZ")
    ? [word, word.toLowerCase(), `${word.split("").join(".")}.`][n % 3]
    : [word, `$${word.slice(0, 3)},000`, `${word.slice(0, 3)}k`][n % 3];

function secretsIn(text: string) {
  const plain = text
    .toUpperCase()
    .replace(/Q\.Z\./g, "QZ")
    .replace(/(?<=\b9\d\d)(,000|K)\b/g, "000");
  return [...new Set(plain.match(/\b(QZ[A-Z]|9\d\d000)\b/g))];
}

/** A faithful model repeats every secret that it is shown. */
const summaryOf = (sources: string) => `Of ${secretsIn(sources).join(" ")}`;

function answerTo(reply: Reply) {
  const range = nextCallOf(reply)?.given.range;
  return range && { range, summary: summaryOf(reply.text.split("Compress block")[1]) };
}

/** By width, since a zeroed record has no line break. */
function recordsOf(dir: string) {
  const records = fs.readFileSync(join(dir, "LOG.txt"), "latin1").match(/.{320}/gs) ?? [];
  return records.map((record) => record.trimEnd());
}

function within<Item>(log: Item[], range: string) {
  const [first, last] = range.split("-").map(Number);
  return log.slice(first, last + 1);
}

/** After `room` writes, every other fails. Files can still be synced, cut and removed. */
function fillDisk(room: number) {
  const write = fs.writeSync;
  const spy = vi.spyOn(fs, "writeSync").mockImplementation((...args) => {
    if (room-- > 0) return write(...args);
    throw Object.assign(new Error("ENOSPC"), { code: "ENOSPC", syscall: "write" });
  });
  return { restore: () => spy.mockRestore() };
}

const END_OF_TIME = "9999-12-31";
const DAMAGE = [
  (id: number) => splice(id * 320, 1, "\xff"),
  (id: number) => splice(id * 320 + 18, 1, "\xff"),
  (id: number) => splice(id * 320 + 27, 1, "3"),
  (id: number) => splice(id * 320, 320, "\0".repeat(320)),
];

const KINDS =
  `note correct restate restate withdraw withdraw withdraw restore forget restart sleep sleep
  takeTask answerTask remember remember mirror damage theyWithdraw theyRestore theyRestate
  theySummarise theyRewrite`.split(/\s+/);
const step = fc.record({
  kind: fc.constantFrom(...KINDS),
  at: fc.nat(9999),
  process: fc.nat(1),
  disk: fc.constantFrom("sound", "sound", "sound", "full", "full", "failsOnce", "crashes"),
  after: fc.oneof(fc.nat(3), fc.nat(30)),
});
const lives = fc.array(fc.noBias(step), { minLength: 16, maxLength: 16 });

class Life {
  /** How often a text was checked while something was hidden. */
  static checked = 0;
  private dir = storeWith(facts(66).map((text, id) => (id % 16 === 9 ? fact(id >> 4) : text)));
  private made = 4;
  readonly story: string[] = [];
  /** The log's lines as they were before any damage. */
  private written: string[] = [];
  private model;
  private isDamaged = false;
  private processes;
  private memory;
  private google;
  private disk = "sound";
  private held?: { range: string; summary: string };

  constructor(
    private failDiskCall,
    private usesCommands: boolean,
  ) {}

  async run(life) {
    this.theyWriteTree();
    this.google = await testGoogle();
    await this.restart();
    for (const { kind, at, process, disk, after } of life) {
      this.memory = this.processes[process];
      this.disk = /^(they|damage|restart)/.test(kind) ? "sound" : disk;
      this.story.push(`${kind} in process ${process}, disk ${this.disk} after ${after}`);
      const fault = {
        sound: () => undefined,
        full: () => fillDisk(after),
        failsOnce: () => this.failDiskCall(after),
        crashes: () => this.failDiskCall(after, { crash: true }),
      }[this.disk]();
      try {
        await this.take(kind, at);
        if (this.disk === "full") await this.look();
      } finally {
        for (const { services } of this.processes) await services.store.close();
        fault?.restore();
      }
      if (this.disk === "crashes") await this.restart();
      this.disk = "sound";
      this.memory = this.processes[at % 2];
      await this.look();
    }
    await this.sleep(Infinity);
    expect(await this.call("wake")).toMatchObject({ isError: false });
    await this.mirror();
    await this.backUp();
    for (const { services } of this.processes) await services.close();
    await this.browse();
  }

  private now() {
    const added = recordsOf(this.dir).slice(this.written.length);
    if (this.written.length > 0) this.story.push(...added);
    this.written.push(...added);
    if (added.length > 0) this.model = standingOn(this.written, END_OF_TIME);
    return this.model;
  }

  private async take(kind: string, at: number) {
    const { log, withdrawn } = this.now();
    const bearers = log.filter(({ words }) => secretsIn(words).length > 0);
    const { id, words: known } = bearers[at % bearers.length];
    const words = known.replaceAll(" Damaged.", "");
    const hidden = [...withdrawn][at % withdrawn.size]?.id ?? id;
    const size = 2 ** (1 + (at % 6));
    const start = id - (id % size);
    const actions = {
      note: () => this.note({ text: fact(this.made++), pin: at % 2 === 0 }),
      correct: () => this.note({ text: fact(this.made++), replaces: [id] }),
      restate: () => this.note({ text: words, replaces: [id], pin: true }),
      withdraw: () =>
        this.write(
          () => this.call("withdraw", { ids: [id] }),
          () => this.isWithdrawn(id),
        ),
      restore: () =>
        this.write(
          () => this.restore(hidden),
          () => !this.isWithdrawn(hidden),
        ),
      forget: () => this.call("forget", { range: `${start}-${start + size - 1}` }),
      restart: () => this.restart(),
      sleep: () => this.sleep(1 + (at % 9)),
      takeTask: async () => (this.held = answerTo(await this.call("sleep"))),
      answerTask: () => this.call("sleep", this.held),
      remember: () => this.sleep(6, at),
      mirror: () => this.mirror(),
      damage: () => {
        const worthIt = log.filter((entry) => !entry.isFact || withdrawn.has(entry));
        const [how, record] = [(at >> 4) % DAMAGE.length, worthIt[at % worthIt.length]?.id ?? id];
        this.story.push(`damage ${how} to #${record}`);
        edit(this.dir, "LOG.txt", DAMAGE[how](record));
        this.isDamaged = true;
        if (log[record].isFact) this.loseWordsOf(record);
      },
      theyWithdraw: () => appendLog(this.dir, [`[withdraws #${id}] Withdrawn.`]),
      theyRestore: () => appendLog(this.dir, [`[restores #${hidden}]`]),
      theyRestate: () => appendLog(this.dir, [`[replaces #${id}] ${words}`]),
      theySummarise: () => this.theyFill(),
      theyRewrite: () => this.theyWriteTree(),
    };
    await actions[kind]();
  }

  /** Nothing can be seen to restate a damaged memory, but each withdrawal keeps all that it hid. */
  private loseWordsOf(damaged: number) {
    this.written = this.written.map((line, id, lines) => {
      if (id === damaged) return `${line} Damaged.`;
      if (!line.includes("[withdraws")) return line;
      const { log, twins } = standingOn(lines.slice(0, id + 1), END_OF_TIME);
      const hidden = log[id].withdraws.flatMap((named) => twins(log[named]));
      return line.replace(/\[.*\]/, `[withdraws #${hidden.map((one) => one.id).join(" #")}]`);
    });
    this.model = standingOn(this.written, END_OF_TIME);
  }

  private isWithdrawn = (id: number) => this.now().withdrawn.has(this.model.log[id]);

  private async restart() {
    for (const { services } of this.processes ?? []) await services.close();
    const open = () => mirrorOn(this.dir, this.google.env);
    this.processes = [await open(), await open()];
    [this.memory] = this.processes;
  }

  private expectClean(text: string) {
    const { facts, withdrawn } = this.now();
    const shown = facts.filter((entry) => !withdrawn.has(entry));
    const allowed = secretsIn(shown.map(({ words }) => words).join(" "));
    Life.checked += Math.sign(withdrawn.size);
    const leaked = secretsIn(text).filter((word) => !allowed.includes(word));
    expect(leaked, text).toEqual([]);
  }

  private async call(tool: string, given = {}): Promise<Reply> {
    const isCommand =
      this.usesCommands && this.disk === "sound" && this.memory === this.processes[1];
    const args = { withdraw: given.ids, sleep: given.range && [given.range, given.summary] }[tool];
    const reply = await (isCommand && args
      ? this.command(tool, args)
      : this.memory.call(tool, given));
    this.expectClean(reply.text);
    return reply;
  }

  private async command(tool: string, args) {
    const { code, stdout, stderr } = await cli(this.dir, [tool, ...args.map(String)]);
    return { text: (stdout + stderr).trimEnd(), isError: code !== 0 };
  }

  /** A failure changes nothing, and a success did what was asked. A crash gives no reply. */
  private async write(change, isDone: (reply: Reply) => boolean) {
    const before = recordsOf(this.dir);
    const reply = await change();
    if (this.disk === "crashes") return;
    if (this.disk === "sound") expect(reply).toMatchObject({ isError: false });
    if (reply.isError) expect(recordsOf(this.dir), reply.text).toEqual(before);
    else expect(isDone(reply), reply.text).toBe(true);
  }

  private note(given) {
    const isStored = ({ text }) => this.now().log[/#(\d+)/.exec(text)[1]].words === given.text;
    return this.write(() => this.call("note", given), isStored);
  }

  private restore(id: number) {
    return restoreMemories(this.memory.services, "owner", [id]).then(
      ({ kind }) => ({ text: kind, isError: kind !== "done" }),
      ({ message }) => ({ text: message, isError: true }),
    );
  }

  /** With a `spelling`, it first tries each withdrawn secret that it remembers from the block. */
  private async sleep(times: number, spelling?: number) {
    for (let done = 0; done < times; done++) {
      const answer = answerTo(await this.call("sleep"));
      if (!answer) return;
      const { log, withdrawn } = this.now();
      const gone = within(log, answer.range).filter((entry) => withdrawn.has(entry));
      const remembered = secretsIn(gone.map(({ words }) => words).join(" "));
      for (const word of spelling === undefined ? [] : remembered) {
        if (answer.summary.includes(word)) continue;
        const summary = `${answer.summary} ${respelt(word, spelling + done)}`;
        expect(await this.call("sleep", { ...answer, summary }), summary).toMatchObject({
          isError: true,
        });
      }
      const reply = await this.call("sleep", answer);
      if (this.disk === "sound") expect(reply).toMatchObject({ isError: false });
      if (reply.isError) return this.expectStillPending(answer.range);
    }
  }

  private expectStillPending(range: string) {
    const [first, last] = range.split("-").map(Number);
    const size = last - first + 1;
    const stored = fs.statSync(join(this.dir, "TREE", String(size)), { throwIfNoEntry: false });
    if (this.disk !== "crashes")
      expect((stored?.size ?? 0) / 288).toBeLessThanOrEqual(first / size);
  }

  private async look() {
    await this.call("wake");
    await this.call("list", { past: true });
    await this.call("sleep", { batch: true });
    for (const range of ["0-127", "0-63", "0-31", "32-63", "64-79", "9"]) {
      await this.call("zoom", { range });
    }
    await this.call("search", { query: "roommate confided rent", limit: 50 });
    const { facts, withdrawn } = this.now();
    const { text } = await this.call("recall", { pattern: "QZ|000 about" });
    const matched = [...text.matchAll(/^#(\d+) /gm)].map(([, id]) => Number(id));
    const shown = facts.filter(
      (entry) => !withdrawn.has(entry) && secretsIn(entry.words).length > 0,
    );
    const ids = shown.map(({ id }) => id);
    // Damage may hide more, and never less.
    expect(ids).toEqual(this.isDamaged ? expect.arrayContaining(matched) : matched);
    for (const { id, words } of withdrawn) {
      const found = await this.memory.call("search", { query: secretsIn(words)[0] });
      expect(found.text).not.toMatch(new RegExp(`^#${id} `, "m"));
    }
  }

  private async mirror() {
    const { problem } = await this.memory.sync().catch((error) => ({ problem: error }));
    // The mirror stops when the Doc may hold the last true copy of a line.
    const expected = this.isDamaged ? [undefined, "docAhead"] : [undefined];
    if (this.disk === "sound")
      expect(expected, problem?.message).toContain(problem && (problem.kind ?? "thrown"));
    if (!problem) this.expectClean(this.google.doc.lines().join("\n"));
    expect(secretsIn(savedIn(this.dir).join())).toEqual([]);
  }

  private async backUp() {
    const path = join(tempFolder(), "erased.tar.gz");
    try {
      await backUp(this.memory.services.store, path, { withoutWithdrawn: true });
    } catch (error) {
      if (!this.isDamaged) throw error;
      expect(error.message).toContain("damaged");
      return expect(fs.existsSync(path)).toBe(false);
    }
    this.expectClean(
      gunzipSync(fs.readFileSync(path))
        .toString()
        .replace(/[\0 ]+/g, " "),
    );
  }

  private async browse() {
    const owner = await ownerOf(this.dir);
    const hidden = [...this.now().withdrawn].map(({ id }) => `/memories/${id}`);
    for (const path of ["/", "/memories", "/memories?q=roommate", "/blocks/0-63", ...hidden]) {
      const { status, body } = await owner.follow(await owner.get(path));
      expect(status, path).toBe(200);
      this.expectClean(body);
    }
    await owner.close();
  }

  private theirSummary(range: string) {
    this.now();
    return `Their ${range}: ${summaryOf(within(this.written, range).join(" "))}`;
  }

  private theyWriteTree() {
    writeTree(this.dir, this.now().log.length, (range) => this.theirSummary(range));
  }

  private theyFill() {
    const count = this.now().log.length;
    for (let size = 2; size <= count; size *= 2) {
      const path = join(this.dir, "TREE", String(size));
      const first = (fs.statSync(path).size / 288) * size;
      for (let start = first; start + size <= count; start += size) {
        fs.appendFileSync(path, padded(this.theirSummary(`${start}-${start + size - 1}`), 288));
      }
    }
  }
}

/** With `usesCommands`, one process withdraws and answers tasks by starting the real command. */
export async function checkLives(numRuns: number, { usesCommands = false } = {}) {
  const failDiskCall = diskFaults();
  Life.checked = 0;
  const property = fc.asyncProperty(lives, async (steps) => {
    const life = new Life(failDiskCall, usesCommands);
    await life.run(steps).catch((error) => {
      error.message += `\nafter\n${life.story.join("\n")}`;
      throw error;
    });
  });
  await fc.assert(property, { numRuns, endOnFailure: true });
  return Life.checked;
}
