import fc from "fast-check";
import { expect, test } from "vitest";
import { limitedTo } from "../../../src/runtime/services.js";
import { callTool } from "../../../src/handlers/tools/table.js";
import { recordLines } from "../../support/assistant.js";
import { openMemory } from "../../support/memory.js";
import { draftsOf, readLives } from "../../support/questions.js";
import { appendLog, fixture, storeWith } from "../../support/stores.js";

const idsOf = (reply) => recordLines(reply).map((line) => Number.parseInt(line.slice(1), 10));

test.each([
  ["freelancer-year.json", 15],
  ["nurse-year.json", 14],
])(
  "%s: questions find the current fact, and replaced lines take a fifth",
  async (name, asTyped) => {
    const [life] = readLives(fixture(name));
    const replaced = new Set(life.memories.flatMap(({ replaces }) => replaces));
    const { call } = await openMemory(storeWith(draftsOf(life)));
    const answered = { typed: 0, also: 0 };
    for (const { question: query, also, relevant } of life.questions) {
      for (const [way, input] of Object.entries({ typed: { query }, also: { query, also } })) {
        const ids = idsOf(await call("search", input));
        if (ids.some((id) => relevant.includes(id))) answered[way]++;
        const all = idsOf(await call("search", { ...input, limit: 50 }));
        const current = (list) => list.filter((id) => !replaced.has(id)).length;
        expect(current(ids)).toBeGreaterThanOrEqual(Math.min(8, current(all)));
      }
    }
    expect(answered.typed).toBeGreaterThanOrEqual(asTyped);
    expect(answered.also).toBeGreaterThanOrEqual(19);
  },
);

test("an id finds its memory, then the current version", async () => {
  const { call } = await openMemory(
    storeWith(["Owns a kayak.", "Rent is 5.", "[replaces #1] Rent is 6.", "Sent invoice #0."]),
  );
  const found = async (query) => idsOf(await call("search", { query }));
  expect(await found("#1")).toEqual([1, 2]);
  expect(await found("#0")).toEqual([0, 3]);
  expect(await found("invoice #0")).toEqual([3, 0]);
  expect(await found("#99")).toEqual([]);
  expect(await found("replaces")).toEqual([]);
});

test("only a thin result without other wordings suggests them", async () => {
  const { call } = await openMemory(
    storeWith(["Rent is 5.", "Rent is due.", "Rent rose.", "Tea."]),
  );
  const suggests = async (input) => (await call("search", input)).text.includes('"also"');
  expect(await suggests({ query: "tea" })).toBe(true);
  expect(await suggests({ query: "rent deposit" })).toBe(true);
  expect(await suggests({ query: "lease" })).toBe(true);
  expect(await suggests({ query: "rent" })).toBe(false);
  expect(await suggests({ query: "lease", also: ["flat"] })).toBe(false);
});

test("a history holds every match and nothing else", async () => {
  const notes = Array.from({ length: 108 }, (_, id) =>
    id % 2 ? "Marketing." : `Mark paid ${id}.`,
  );
  const { services } = await openMemory(storeWith([...notes, "[replaces #0] Refunded."]));
  const history = async (text) => services.searchIndex.all(await services.store.view(), { text });
  const { ids, ...rest } = await history("Mark");
  expect(ids.toSorted((one, other) => one - other)).toEqual(
    [...Array(54).keys()].map((n) => 2 * n),
  );
  expect(rest).toEqual({ first: 0, isLoose: false });
  expect((await history("January")).ids).toHaveLength(109);
  expect(await history("refunded twice")).toMatchObject({ ids: [108], isLoose: true });
});

test("no answer depends on a withdrawn memory's words, and restoring brings it back", async () => {
  const lifeWith = (secret) => [
    "Tasha pays rent.",
    "Tasha has a cat.",
    `[replaces #0] ${secret}`,
    "Clinic hours changed.",
    "Opiate study read.",
    "The clinic called Tasha.",
  ];
  const queries = [
    "opioid",
    "opiod",
    "opio",
    "Tasha clinic",
    "rent",
    "#2",
    "#6",
    "withdrawn",
    "January",
  ];
  const answersOf = async ({ call, services }) => ({
    replies: await Promise.all(queries.map((query) => call("search", { query }))),
    totals: await Promise.all(
      queries.map(
        async (text) => (await services.searchIndex.all(await services.store.view(), { text })).ids,
      ),
    ),
    hints: await services.searchIndex.resembling(
      await services.store.view(),
      "Tasha opioid clinic",
    ),
  });
  const [one, other] = await Promise.all(
    ["Tasha attends an opioid clinic.", "Plays chess."].map((text) =>
      openMemory(storeWith(lifeWith(text))),
    ),
  );
  const before = await answersOf(one);
  expect(before.totals[0]).toEqual([2]);
  for (const { dir } of [one, other]) appendLog(dir, ["[withdraws #2] Withdrawn by the owner."]);
  const after = await answersOf(one);
  expect(after).toEqual(await answersOf(other));
  expect(
    [...after.replies.flatMap(idsOf), ...after.totals.flat()].filter((id) => [2, 6].includes(id)),
  ).toEqual([]);
  expect(idsOf(after.replies[4])).toEqual([0]);
  appendLog(one.dir, ["[restores #2]"]);
  expect((await answersOf(one)).totals).toEqual(before.totals);
});

test("a long chain of old versions leaves room for other answers", async () => {
  const chain = Array.from({ length: 1_200 }, (_, id) =>
    id === 0 ? "Rent is 0." : `[replaces #${id - 1}] Rent is ${id}.`,
  );
  const { call } = await openMemory(
    storeWith([...chain, "[replaces #1199] 월세 68만원", "Asked the bank about a rent guarantee."]),
  );
  const found = async (limit) => idsOf(await call("search", { query: "rent", limit }));
  expect(await found(1)).toEqual([1200]);
  expect(await found(3)).toEqual([1200, 1199, 1201]);
  expect(await found(6)).toEqual([1200, 1199, 1198, 1197, 1196, 1201]);
});

test("since and until are inclusive, as days, months or years", async () => {
  const dates = ["2025-12-31", "2026-02-01", "2026-02-28", "2026-03-01"];
  const { call } = await openMemory(storeWith(dates.map((date) => ({ date, text: "Invoice." }))));
  const found = async (period) => idsOf(await call("search", { query: "invoice", ...period }));
  expect(await found({ since: "2026" })).toEqual([3, 2, 1]);
  expect(await found({ until: "2026-02" })).toEqual([2, 1, 0]);
  expect(await found({ since: "2026-02-28", until: "2026-02" })).toEqual([2]);
  expect(await found({ query: "February", until: "2026-02-01" })).toEqual([1]);
  expect(await call("search", { query: "invoice", since: "2026-03", until: "2026-02-28" })).toEqual(
    {
      isError: true,
      text: expect.stringContaining('is after "until"'),
    },
  );
});

test("a reply without hits says what to try", async () => {
  const { call } = await openMemory();
  for (const [query, advice] of [
    ["rent", "other words"],
    ["what is it?", "only very common words"],
    ["?! ...", "punctuation"],
  ]) {
    const reply = await call("search", { query });
    expect(reply).toEqual({ isError: false, text: expect.stringContaining(advice) });
  }
});

test("fifty of the longest memories fit one reply", async () => {
  const { call } = await openMemory(storeWith(Array(64).fill("월세 ".repeat(40).trim())));
  const reply = await call("search", { query: "월세", limit: 50 });
  expect(idsOf(reply)).toHaveLength(50);
  expect(Buffer.byteLength(reply.text)).toBeLessThanOrEqual(20_000);
});

test("a hit on a replaced memory brings every current version, ahead of it", async () => {
  const { call } = await openMemory(
    storeWith([
      "Flat on Elm Street: rent 900, deposit 5000",
      "[replaces #0] Monthly payment is now 950",
      "[replaces #0] Deposit stays 5000",
      "[replaces #2] Bond is 5200",
      "[replaces #1] [from 2999-01-01] Payment rises to 990",
    ]),
  );
  const found = async (input) => idsOf(await call("search", input));
  expect(await found({ query: "Elm Street rent" })).toEqual([1, 3, 4, 0]);
  expect(await found({ query: "Elm Street rent", limit: 3 })).toEqual([1, 3, 4]);
  expect(await found({ query: "950" })).toEqual([1, 4]);
});

test("times go by a memory's day, and neither markers nor labels are searched", async () => {
  const { call } = await openMemory(
    storeWith([
      { date: "2026-12-03", text: "[from 2025-08-01] [topic money] [past] Sold the van." },
      { date: "2026-12-04", text: "Sold the bike." },
      { date: "2026-12-04", text: "[topic work] [labels #1]" },
    ]),
  );
  const found = async (input) => idsOf(await call("search", input));
  expect(await found({ query: "sold", until: "2025" })).toEqual([0]);
  expect(await found({ query: "sold", since: "2026" })).toEqual([1]);
  expect(await found({ query: "#0", since: "2026" })).toEqual([]);
  expect(await found({ query: "August 2025" })).toEqual([0]);
  expect(await found({ query: "December" })).toEqual([1]);
  expect(await found({ query: "topic money work labels #2" })).toEqual([]);
});

test("a memory that is current again, or until a later day, is still a note's look-alike", async () => {
  const { services } = await openMemory(
    storeWith([
      "Rent is 900 a month.",
      "[replaces #0] [from 2999-01-01] Moving out.",
      "Salary is 3000 a month.",
      "[replaces #2] Out of work.",
      "[withdraws #3] Withdrawn.",
    ]),
  );
  const view = await services.store.view();
  expect(await services.searchIndex.resembling(view, "Rent is 950 a month.")).toEqual([0]);
  expect(await services.searchIndex.resembling(view, "Salary is 3100 a month.")).toEqual([2]);
});

test("nothing that a limited client gets depends on the words or days of hidden memories", async () => {
  const WORDS = "rent rented rental invoice invoices clinic opioid opiod Tasha 2026-03-04".split(
    " ",
  );
  const text = fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 5 });
  const from = fc.constantFrom("", "[from 2025-03-01] ", "[from 2025-04-02] ");
  const version = fc.tuple(from, text);
  const memory = fc.record({ isWork: fc.boolean(), one: version, other: version });
  const answersTo = async (drafts, query) => {
    const { services: whole, call } = await openMemory(storeWith(drafts, { settled: false }));
    // The index is shared, and was last asked by a client that sees everything.
    await call("search", { query });
    const services = limitedTo(whole, ["work"]);
    const view = await services.store.view();
    const ask = (tool, given) => callTool(tool, given, { services, writer: "test" });
    return [
      await ask("apocrypha_search", { query, limit: 3 }),
      await ask("apocrypha_search", { query: `${query} in March` }),
      await services.searchIndex.all(view, { text: query }),
      await services.searchIndex.resembling(view, query),
      await services.searchIndex.repeating(view, query),
    ];
  };
  await fc.assert(
    fc.asyncProperty(
      fc.array(memory, { minLength: 20, maxLength: 40 }),
      text,
      async (log, words) => {
        const draftsWith = (hidden) =>
          log.map((item) => {
            const [from, words] = item.isWork ? item.one : item[hidden];
            return `${from}[topic ${item.isWork ? "work" : "health"}] ${words.join(" ")}`;
          });
        const answers = await answersTo(draftsWith("one"), words.join(" "));
        expect(answers).toEqual(await answersTo(draftsWith("other"), words.join(" ")));
        expect(answers[2].ids.filter((id) => !log[id].isWork)).toEqual([]);
      },
    ),
    { numRuns: 25, seed: 25 },
  );
});

test("hidden look-alikes crowd out no visible one, and a label moves a memory at once", async () => {
  const hidden = Array(1_100).fill("[topic health] Clinic rota is fixed.");
  const { dir, services } = await openMemory(
    storeWith(["[topic work] Clinic rota is fixed.", ...hidden], { settled: false }),
  );
  const found = async () => {
    const view = await services.store.limitedTo(["work"]).view();
    return [
      (await services.searchIndex.best(view, { text: "rota" }, 10)).ids,
      await services.searchIndex.resembling(view, "Clinic rota is open."),
      await services.searchIndex.repeating(view, "Clinic rota is open."),
    ];
  };
  expect(await found()).toEqual([[0], [0], [0]]);
  appendLog(dir, ["[topic health] [labels #0]", "[topic work] [labels #7]"]);
  expect(await found()).toEqual([[7], [7], [7]]);
});
