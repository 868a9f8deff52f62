// Whatever a limited client asks over HTTP, it learns nothing of the memories outside its topics.
import fc from "fast-check";
import { expect, test } from "vitest";
import { TOPICS } from "../../../schema/topics.js";
import { Clients } from "../../../src/runtime/auth/clients.js";
import { setNow, UTC } from "../../support/clock.js";
import { httpCaller, post } from "../../support/clients.js";
import { launch } from "../../support/server.js";
import { tempFolder } from "../../support/stores.js";

const topic = fc.constantFrom(...TOPICS, "none");
const earlier = fc.nat(40);
const step = fc.record({
  topic,
  markers: fc.constantFrom(
    {},
    { pin: true },
    { past: true },
    { until: "2027-03-20" },
    { until: "2027-02-20", pin: true },
    { until: "2027-01-15", every: "month" },
    { from: "2027-04-01" },
  ),
  replaces: fc.option(earlier, { freq: 2 }),
  afterwards: fc.option(fc.tuple(fc.constantFrom("label", "label", "withdraw"), earlier, topic), {
    freq: 2,
  }),
});

/** Letters only, so that search keeps it whole, and no word is the start of another. */
const wordFor = (n: number) =>
  `zq${String(n)
    .padStart(3, "0")
    .replace(/\d/g, (digit) => "bcdfghjkmn"[digit])}x`;
const textWith = (word: string) => `The rent invoice of 900 goes to ${word}.`;

/** The owner's assistant fills the memory. `memories` holds each one's word and latest topic. */
function writerAt(base: string) {
  const call = httpCaller(base);
  const memories = [];
  const summaryWords = [];
  let words = 0;
  const take = async ({ topic, markers, replaces = null, afterwards = null }) => {
    const pick = (n: number) => memories[n % memories.length];
    const word = wordFor(words++);
    const replaced = replaces !== null && pick(replaces);
    const reply = await call("note", {
      text: textWith(word),
      topic,
      ...markers,
      replaces: replaced ? [replaced.id] : undefined,
    });
    // Replacing a memory that is withdrawn or replaced already may be refused.
    if (reply.isError && replaced) return;
    memories.push({ id: Number(/^Saved as #(\d+)/.exec(reply.text)[1]), word, topic });
    if (!afterwards) return;
    const [tool, n, newTopic] = afterwards;
    const given = { ids: [pick(n).id], ...(tool === "label" && { topic: newTopic }) };
    if (!(await call(tool, given)).isError && tool === "label") pick(n).topic = newTopic;
  };
  const compress = async () => {
    for (let reply = await call("sleep"); ; ) {
      const range = /Next: apocrypha_sleep \W+range\W+(\d+-\d+)/.exec(reply.text)?.[1];
      if (!range) return;
      summaryWords.push(wordFor(words++));
      reply = await call("sleep", { range, summary: summaryWords.at(-1) });
      expect(reply.isError, reply.text).toBe(false);
    }
  };
  return { memories, summaryWords, take, compress };
}

/** No request holds a whole hidden word, so none can come back as an echo. */
function readsOf(memories) {
  const last = memories.at(-1).id;
  const blocks = [2, 4, 8].flatMap((size) =>
    Array.from(
      { length: Math.floor((last + 1) / size) },
      (_, n) => `${n * size}-${(n + 1) * size - 1}`,
    ),
  );
  return [
    ["wake", {}],
    ...[
      {},
      { past: true },
      { on: "2027-03-01" },
      { on: "2027-06-01" },
      { since: "2027-01-01" },
    ].map((given) => ["list", given]),
    ...[...TOPICS, "none"].map((topic) => ["list", { topic }]),
    ...["rent invoice", "900", "invoise", "zq", "March 2027"].map((query) => [
      "search",
      { query, limit: 50 },
    ]),
    ...[".", "zq", "topic", "labels|withdraw", "^#\\d"].map((pattern) => ["recall", { pattern }]),
    ...memories.flatMap(({ word }) => [
      ["search", { query: word.slice(0, -1) }],
      ["recall", { pattern: word.slice(0, -1) }],
    ]),
    ...[...Array(last + 1).keys(), ...blocks].map((range) => ["zoom", { range: String(range) }]),
  ];
}

test("a limited client finds no word of a hidden memory or a summary, and no count of them", async () => {
  setNow("2027-03-01");
  const topicSets = fc.shuffledSubarray([...TOPICS], { minLength: 1, maxLength: 3 });
  const steps = fc.array(step, { minLength: 12, maxLength: 16 });
  const property = fc.asyncProperty(
    topicSets,
    steps,
    fc.boolean(),
    async (topics, steps, isSettled) => {
      const { base, dir, close } = await launch(tempFolder(), UTC);
      try {
        const { memories, summaryWords, take, compress } = writerAt(base);
        for (const [n, one] of steps.entries()) {
          await take(one);
          if (n === 8 || (isSettled && n === steps.length - 1)) await compress();
        }
        await take({ topic: topics[0], markers: { until: "2027-03-10" } });
        const ownWord = memories.at(-1).word;
        const clients = new Clients(dir, `${base}/mcp`);
        const { token } = await clients.add("Limited", { topics });
        const calendar = await clients.add("Phone", { kind: "calendar", topics });
        const headers = { authorization: `Bearer ${token}` };
        const call = httpCaller(base, token);
        const get = async (path: string) => (await fetch(base + path, { headers })).text();
        const reads = readsOf(memories);
        const readAll = () =>
          Promise.all([
            get("/brief"),
            get(`/calendar.ics?key=${calendar.token}`).then((text) => text.replaceAll("\r\n ", "")),
            ...reads.map(
              async ([tool, given]) =>
                `${JSON.stringify([tool, given])}\n${(await call(tool, given)).text}`,
            ),
          ]);
        const before = await readAll();
        for (const reply of before.slice(0, 4)) expect(reply).toContain(ownWord);

        // More hidden memories, which match the same queries, change no reply.
        const hiddenTopic = TOPICS.find((one) => !topics.includes(one));
        await take({ topic: hiddenTopic, markers: { pin: true, until: "2027-03-05" } });
        await take({ topic: "none", markers: { past: true } });
        await take({ topic: hiddenTopic, markers: {} });
        const after = await readAll();
        for (const [n, reply] of after.entries()) expect(reply).toBe(before[n]);

        const hidden = memories.filter(({ topic }) => !topics.includes(topic));
        const replies = [...after];
        for (const path of [
          "/",
          "/memories",
          "/access",
          "/healthz",
          "/brief?format=json",
          "/calendar.ics",
        ]) {
          replies.push(await get(path));
        }
        for (const method of ["tools/list", "server/discover"]) {
          replies.push(await (await post(base, { jsonrpc: "2.0", id: 1, method }, headers)).text());
        }
        const refused = [
          ["sleep", {}],
          ["sleep", { range: "0-1", summary: "Mine." }],
          ["forget", { range: "0-1" }],
          ...hidden.flatMap(({ id }) => [
            ["note", { text: "It has changed.", replaces: [id] }],
            ["withdraw", { ids: [id] }],
            ["label", { ids: [id], topic: topics[0] }],
          ]),
        ];
        for (const [tool, given] of refused) {
          const { isError, text } = await call(tool, given);
          expect(isError, text).toBe(true);
          replies.push(text);
        }
        const elsewhere = await call("note", { text: "Filed elsewhere.", topic: hiddenTopic });
        expect(elsewhere.text).toContain(`topic ${topics[0]}`);
        // Its own writes bring hints, look-alikes and memories that are current again.
        for (const { id } of memories.filter((one) => !hidden.includes(one))) {
          replies.push((await call("note", { text: textWith(`number ${id}`) })).text);
          replies.push((await call("withdraw", { ids: [id] })).text);
        }
        replies.push(...(await readAll()));
        for (const word of [...hidden.map(({ word }) => word), ...summaryWords]) {
          expect(replies.filter((reply) => reply.includes(word))).toEqual([]);
        }
        expect(summaryWords).not.toEqual([]);
      } finally {
        await close();
      }
    },
  );
  await fc.assert(property, {
    numRuns: Number(process.env.PROPERTY_RUNS ?? 3),
    endOnFailure: true,
  });
}, 120_000);
