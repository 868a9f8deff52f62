// Random lives, lived through the tools. After each step, the process that lived them and one
// that has only read the log must both say what the model of standing says.
import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect } from "vitest";
import { restoreMemories } from "../../src/handlers/operations/bookkeeping.js";
import { brief } from "../../src/handlers/tools/head.js";
import { settleAll } from "./assistant.js";
import { setNow, UTC } from "./clock.js";
import { openMemory } from "./memory.js";
import { checkFact, checkHead, checkList, checkWake } from "./standing-checks.js";
import { addDays, parseLine, standingOn } from "./standing-model.js";
import { linesOf, storeWith } from "./stores.js";

const START = "2027-12-20";
const TOPICS = ["housing", "money", "work"];
const sometimes = (values, oneIn = 3) =>
  fc.oneof(
    { arbitrary: fc.constant(undefined), weight: oneIn - 1 },
    { arbitrary: values, weight: 1 },
  );
const oneOf = (...values) => fc.noBias(fc.constantFrom(...values));
const number = (max: number) => fc.noBias(fc.nat(max));
/** Few, so that dates often fall on one another and on the ends of the 60 and 90 days. */
const offsets = oneOf(-61, -60, -30, -1, 0, 1, 2, 10, 11, 40, 41, 71, 90, 91);
const repeats = oneOf("week", "month", "quarter", "year", "2 weeks", "6 months", "4 years");

/** A word that search tells from every other of its kind. */
const wordFor = (n: number) =>
  createHash("md5")
    .update(String(n))
    .digest("hex")
    .slice(0, 10)
    .replace(/\d/g, (digit) => "ghjklmnpqr"[digit]);

const KINDS = `note note correct correct correct fork merge restate restate label label withdraw
  withdraw restore restart wait wait wait`.split(/\s+/);
const step = fc.record({
  kind: oneOf(...KINDS),
  at: number(999),
  other: number(999),
  pin: sometimes(fc.boolean()),
  past: sometimes(fc.boolean(), 5),
  topic: sometimes(oneOf(...TOPICS), 2),
  from: sometimes(offsets, 2),
  until: sometimes(offsets),
  every: sometimes(repeats),
  days: offsets,
});

/** Long enough for wake to need summaries and a second page, and to leave some out. */
function earlierYears(count: number) {
  return Array.from({ length: count }, (_, id) => {
    const markers = [
      id % 9 === 8 && `[replaces #${id - 5}] `,
      id % 5 === 0 && `[until ${addDays(START, id - 70)}] `,
      id % 15 === 0 && "[every month] ",
      id % 4 < 3 && `[topic ${TOPICS[id % 4]}] `,
      id % 7 === 1 && "[past] ",
    ];
    const text = `${markers.filter(Boolean).join("")}${wordFor(id)} ${"월세 ".repeat(18 + (id % 7))}end`;
    return { date: addDays(START, id - count), text };
  });
}

/** The markers that a note is stored with, given the memories that it came to replace. */
function markersFor(given, replaced, model) {
  const restated = replaced.findLast(({ words }) => words === given.text);
  const past = given.past ?? (restated && !given.pin ? model.isPast(restated) : false);
  const [topic, disagreeing] = new Set(
    replaced.map(model.topicOf).filter((name) => name !== "none"),
  );
  return {
    pin: !past && (given.pin ?? replaced.some(model.isPinned)),
    past: past || undefined,
    topic: given.topic ?? (disagreeing ? undefined : topic),
    from: given.from ?? restated?.from,
    until: given.until ?? restated?.until,
    every: given.every ?? restated?.every,
  };
}

class Life {
  private today = START;
  private made = 5000;
  private minutes = 0;
  private memory;
  private dir: string;

  constructor(
    private earlier: number,
    private seen: Set<string>,
  ) {
    this.dir = storeWith([
      ...earlierYears(earlier),
      { date: START, text: `[pin] ${wordFor(4999)}` },
    ]);
  }

  async run(steps) {
    this.memory = await openMemory(this.dir, UTC);
    for (const one of steps) {
      // Far enough apart that no call is a retry of the one before.
      this.minutes += 11;
      this.setClock();
      await this.take(one);
      await this.check(this.memory, one);
    }
    const fresh = await openMemory(this.dir, UTC);
    for (const one of steps.slice(-3)) await this.check(fresh, one);
    await fresh.services.close();
    await this.memory.services.close();
  }

  private setClock() {
    setNow(new Date(Date.parse(this.today) + this.minutes * 60_000).toISOString());
  }

  private model = () => standingOn(linesOf(this.dir), this.today);
  private dayAt = (offset?: number) =>
    offset === undefined ? undefined : addDays(this.today, offset);

  private async take({ kind, at, other, ...drawn }) {
    const model = this.model();
    // Mostly the newest few, so that steps build on one another.
    const pick = (entries, n: number) =>
      entries.at(-1 - (n % Math.min(entries.length, n < 850 ? 4 : 999)));
    const shown = model.facts.filter((entry) => !model.withdrawn.has(entry));
    const [target, second] = [pick(model.current, at), pick(model.current, other)];
    const { call, services } = this.memory;
    const note = (replaces, text = wordFor(this.made++)) => this.note(model, text, replaces, drawn);
    const succeed = async (tool, given) =>
      expect(await call(tool, given)).toMatchObject({ isError: false });
    const actions = {
      note: () => note([]),
      correct: () => note([target.id]),
      fork: () => note([pick(shown, at).id]),
      merge: () => note([target.id, second.id]),
      restate: () => note([target.id], target.words),
      label: () =>
        succeed("label", {
          ids: [pick(shown, at).id, second.id],
          past: drawn.pin,
          topic: drawn.topic ?? (drawn.pin === undefined ? "none" : undefined),
        }),
      withdraw: () => succeed("withdraw", { ids: [pick(shown, at).id] }),
      restore: () =>
        restoreMemories(services, "owner", [pick([...model.withdrawn, target], at).id]),
      restart: async () => {
        await services.close();
        this.memory = await openMemory(this.dir, UTC);
      },
      wait: () => {
        this.today = addDays(this.today, Math.abs(drawn.days));
        this.setClock();
      },
    };
    await actions[target ? kind : "note"]();
  }

  private async note(model, text: string, replaces: number[], drawn) {
    const { pin, past, topic } = drawn;
    const [from, until] = [this.dayAt(drawn.from), this.dayAt(drawn.until)];
    const given = { text, replaces, pin, past, topic, from, until, every: until && drawn.every };
    const reply = await this.memory.call("note", given);
    const stored = linesOf(this.dir).slice(model.log.length).map(parseLine);
    const replaced = (stored[0]?.replaces ?? replaces).map((id) => model.log[id]);
    const markers = markersFor(given, replaced, model);
    const isWrong = markers.from > markers.until;
    expect(reply.isError, `${JSON.stringify(given)}\n${reply.text}`).toBe(isWrong);
    const isRepeat = stored.length === 0 && model.log.at(-1).words === text;
    expect(stored, JSON.stringify(given)).toMatchObject(isWrong || isRepeat ? [] : [markers]);
  }

  private async check({ call, services }, { at, other, topic, past, from, days }) {
    await settleAll(call, await call("sleep", { batch: true }), () => "A summary.");
    const model = this.model();
    try {
      if (await checkWake(call, model)) this.seen.add("left out");
      checkHead(await brief(services), model);
      await checkList(call, model, { past: true });
      await checkList(call, model, { topic, past, since: this.dayAt(from) });
      const on = addDays(this.today, days);
      await checkList(call, standingOn(linesOf(this.dir), on, true), { on, past: other % 2 === 0 });
      const entry = model.facts.at(-1 - (at % Math.min(model.facts.length, 8)));
      await checkFact(call, model, entry, entry.words.split(" ")[0]);
    } catch (error) {
      error.message += `\nOn ${this.today}, of\n${linesOf(this.dir).slice(this.earlier).join("\n")}`;
      throw error;
    }
    for (const [mark] of model.facts
      .map(model.lineOf)
      .join()
      .matchAll(/(?<=\()[a-z ]*[a-z]/g))
      this.seen.add(mark);
  }
}

/** Gives the marks that the lives came to show. */
export async function checkLives(numRuns: number, { earlier = 0, steps = 24 } = {}) {
  const seen = new Set<string>();
  const lives = fc.array(step, { minLength: steps, maxLength: steps });
  const property = fc.asyncProperty(lives, (life) => new Life(earlier, seen).run(life));
  await fc.assert(property, { numRuns, endOnFailure: true });
  return [...seen].sort();
}

const ZONES = {
  UTC: 0,
  "Asia/Seoul": 9,
  "Asia/Kathmandu": 5.75,
  "Pacific/Kiritimati": 14,
  "Pacific/Pago_Pago": -11,
};
const EDGES =
  `2027-12-31 2028-01-01 2028-01-29 2028-01-30 2028-01-31 2028-02-28 2028-02-29 2028-03-01
  2028-03-31 2028-04-30 2028-08-31 2029-02-28 2029-03-01 2032-02-29`.split(/\s+/);
const calendars = fc.record({
  zone: oneOf(...Object.keys(ZONES), "America/New_York"),
  notes: fc.array(
    fc.record({
      from: sometimes(oneOf(...EDGES), 2),
      until: oneOf(undefined, ...EDGES),
      every: sometimes(repeats, 2),
      back: sometimes(oneOf(1, 2), 2),
      pin: sometimes(fc.constant(true), 5),
    }),
    { minLength: 12, maxLength: 12 },
  ),
  days: fc.array(fc.tuple(oneOf(...EDGES), oneOf(0, 0, 1, 1, 61, -90)), {
    minLength: 5,
    maxLength: 5,
  }),
});

/** When a day begins. New York is on summer time from mid-March, and no day here is near a change. */
function midnightOf(day: string, zone: string) {
  const isSummer = day.slice(5) > "03-14" && day.slice(5) < "11-02";
  return Date.parse(day) - (ZONES[zone] ?? (isSummer ? -4 : -5)) * 3_600_000;
}

/** Notes are made on one day. Then only the clock moves, to either side of many midnights. */
export async function checkCalendars(numRuns: number) {
  const property = fc.asyncProperty(calendars, async ({ zone, notes, days }) => {
    setNow("2027-09-01");
    const dir = storeWith([]);
    const { call, services } = await openMemory(dir, { APOCRYPHA_TIME_ZONE: zone });
    for (const [id, { back, from, until, every, pin }] of notes.entries()) {
      const dates = { from: from > until ? undefined : from, until, every: until && every };
      const replaces = id >= back ? [id - back] : [];
      const reply = await call("note", { text: wordFor(id), replaces, pin, ...dates });
      expect(reply.isError, reply.text).toBe(false);
    }
    await settleAll(call);
    const log = linesOf(dir);
    for (const day of days.map(([edge, offset]) => addDays(edge, offset))) {
      for (const [today, early] of [
        [addDays(day, -1), 1],
        [day, 0],
      ] as const) {
        setNow(new Date(midnightOf(day, zone) - early).toISOString());
        const model = standingOn(log, today);
        expect((await call("list")).text).toContain(`Today is ${today}.`);
        await checkWake(call, model);
        await checkList(call, model, {});
        for (const entry of model.log.slice(0, 3)) await checkFact(call, model, entry, entry.words);
      }
    }
    expect(linesOf(dir)).toEqual(log);
    await services.close();
  });
  await fc.assert(property, { numRuns, endOnFailure: true });
}
