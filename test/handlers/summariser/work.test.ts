import fs from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, it } from "vitest";
import { compressAll } from "../../../src/handlers/summariser/summariser.js";
import { callTool } from "../../../src/handlers/tools/table.js";
import { nextCallOf, settleAll } from "../../support/assistant.js";
import { completion, MODEL_KEY, summarise } from "../../support/chat-api.js";
import { openMemory } from "../../support/memory.js";
import { checkHistories } from "../../support/model-histories.js";
import {
  asCommand,
  asServer,
  chatApi,
  heldAnswer,
  setTiming,
  unsettled,
  until,
} from "../../support/own-model.js";
import { appendLog, facts, linesOf, storeWith, tempFolder } from "../../support/stores.js";

const ranges = (api: { requests: { range: string }[] }) => api.requests.map(({ range }) => range);

// A wake that waited when it should not would outlast the test.
beforeEach(() => setTiming({ poll: 20, watch: 10, wakeWait: 600_000 }));

describe("while the model works", () => {
  it("is sent an assistant's rule and sources, and only a model and messages", async () => {
    const api = await chatApi();
    const dir = unsettled(2);
    const task = (await (await openMemory(dir)).call("sleep")).text.split("\n").slice(1, -1);
    const { call } = await asServer(dir, { ...api.env, SUMMARY_MODEL_URL: `${api.url}/` });
    expect((await call("wake")).isError).toBe(false);
    expect(api.requests).toMatchObject([
      { path: "/v1/chat/completions", authorization: `Bearer ${MODEL_KEY}` },
    ]);
    const body = api.requests[0]?.body;
    expect(body).toEqual({ model: "small-model", messages: [expect.anything()] });
    expect(task).toHaveLength(3);
    expect(body?.messages[0]?.content.split("\n")).toEqual(expect.arrayContaining(task));
    expect(linesOf(dir, "TREE/2")).toEqual(["About 0-1."]);
  });

  it("delays no note, and keeps tasks out of every reply but sleep's", async () => {
    const api = await chatApi(() => heldAnswer().answer);
    const { call } = await asServer(storeWith(facts(5)), api.env);
    const replies = [await call("note", { text: "Rent is 900." })];
    await until(() => api.requests.length === 1);
    replies.push(
      await call("note", { notes: [{ text: "Tax is due." }], batch: true }),
      await call("forget", { range: "0-1" }),
      await call("withdraw", { ids: [2] }),
    );
    expect(replies.filter((reply) => reply.isError || /Compress/.test(reply.text))).toEqual([]);
    expect(await settleAll(call)).toContain("0-7");
    expect((await call("wake")).isError).toBe(false);
  });

  it("gives wake's usual refusal when the wait is over", async () => {
    setTiming({ wakeWait: 30 });
    const api = await chatApi(() => heldAnswer().answer);
    for (const open of [asCommand, asServer]) {
      const { call } = await open(unsettled(2), api.env);
      expect(nextCallOf(await call("wake"))?.given.range).toBe("0-1");
    }
  });

  it("makes only one wake wait for a request that hangs, and takes over again after it", async () => {
    setTiming({ wakeWait: 30 });
    const { answer, give } = heldAnswer();
    const api = await chatApi(() => answer);
    const { dir, call } = await asServer(unsettled(2), api.env);
    await until(() => api.requests.length === 1);
    await call("wake");
    setTiming({ wakeWait: 600_000 });
    const replies = [await call("wake"), await call("note", { text: "Rent is 900." })];
    expect(replies.map((reply) => nextCallOf(reply)?.given.range)).toEqual(["0-1", "0-1"]);

    api.answer = summarise;
    give("Late facts number 0 and 1.");
    await until(async () => !(await call("wake")).isError);
    expect(linesOf(dir, "TREE/2")).toEqual(["Late facts number 0 and 1."]);
    expect((await call("note", { text: "Tax is due.", topic: "money" })).text).toBe(
      "Saved as #3, topic money.",
    );
  });

  it("notices what another program wrote", async () => {
    const api = await chatApi();
    const { dir, status } = await asServer(tempFolder(), api.env);
    expect((await status()).lastAnswer).toBeNull();
    appendLog(dir, facts(4));
    await until(() => api.requests.length === 3);
    expect(ranges(api)).toEqual(["0-1", "2-3", "0-3"]);
  });

  it("pays once for each block, with two servers and a command on one store", async () => {
    const api = await chatApi();
    const dir = unsettled(16);
    const all = await Promise.all(
      [asServer, asServer, asCommand].map((open) => open(dir, api.env)),
    );
    const wakes = await Promise.all(all.map(({ call }) => call("wake")));
    expect(wakes.map(({ isError }) => isError)).toEqual([false, false, false]);
    expect(api.requests).toHaveLength(15);
    expect((await all[2]?.status())?.requestsToday).toBe(15);
  });

  it("leaves a command's note to the next wake, which needs no server", async () => {
    const api = await chatApi();
    const { call } = await asCommand(storeWith(facts(3)), api.env);
    expect((await call("note", { text: "Rent is 900.", topic: "housing" })).text).toBe(
      "Saved as #3, topic housing.",
    );
    expect(api.requests).toEqual([]);
    expect((await call("wake")).isError).toBe(false);
    expect(ranges(api)).toEqual(["2-3", "0-3"]);
  });

  it("lets a client that may only read wake", async () => {
    const { services } = await asServer(unsettled(2), (await chatApi()).env);
    const reader = { services, writer: "reader", isReadOnly: true };
    expect((await callTool("apocrypha_wake", {}, reader)).isError).toBe(false);
  });

  it("refuses a note that holds the key", async () => {
    const { call } = await asCommand(tempFolder(), (await chatApi()).env);
    expect((await call("note", { text: `The key is ${MODEL_KEY}.` })).text).toMatch(/own secrets/);
  });
});

describe("an answer that is on its way", () => {
  async function holdingFirst(dir: string) {
    const { answer, give } = heldAnswer();
    const api = await chatApi(() => answer);
    const server = await asServer(dir, api.env);
    await until(() => api.requests.length === 1);
    api.answer = summarise;
    return { ...server, api, give };
  }

  it.each(["Facts number 0 and 1, with the detail.", "Too long. ".repeat(40)])(
    "is thrown away after a withdrawal, and nothing of it is sent again",
    async (late) => {
      const { dir, api, call, give } = await holdingFirst(unsettled(2));
      await call("withdraw", { ids: [1] });
      give(late);
      await call("wake");
      expect(linesOf(dir, "TREE/2")).toEqual(["About 0-1."]);
      expect(api.requests[1]?.body.messages[0].content).not.toMatch(/last answer|detail/);
      expect(api.requests[1]?.sources[1]).toBe("#1 2026-01-05 (withdrawn)");
    },
  );

  it("is thrown away when a half was forgotten and written anew", async () => {
    const dir = storeWith(facts(32));
    fs.rmSync(join(dir, "TREE/32"));
    const { api, call, give } = await holdingFirst(dir);
    await call("forget", { range: "0-15" });
    await call("sleep", { range: "0-15", summary: "Put right." });
    give("Summary of 0-15 and 16-31.");
    await call("wake");
    expect(linesOf(dir, "TREE/32")).toEqual(["About 0-31."]);
    expect(api.requests.at(-1)?.sources[0]).toMatch(/Put right\.$/);
  });

  it("does not overwrite an assistant's", async () => {
    const { dir, call, give } = await holdingFirst(unsettled(4));
    await call("sleep", { range: "0-1", summary: "The assistant's." });
    give("Facts number 0 and 1.");
    await call("wake");
    expect(linesOf(dir, "TREE/2")).toEqual(["The assistant's.", "About 2-3."]);
  });

  it("is kept when a note puts a smaller block first", async () => {
    const dir = storeWith(facts(5));
    fs.rmSync(join(dir, "TREE/4"));
    const { api, call, give } = await holdingFirst(dir);
    await call("note", { text: "Rent is 900." });
    give("Facts number 0 to 3.");
    await call("wake");
    expect(ranges(api)).toEqual(["0-3", "4-5"]);
    expect(linesOf(dir, "TREE/4")).toEqual(["Facts number 0 to 3."]);
  });
});

describe("an answer that cannot be saved", () => {
  it.each([
    ["가".repeat(100), /300 bytes.*cut 20 or more/],
    ["Facts\u202E.", /hidden text/],
    ["Facts \uFFFD.", /U\+FFFD/],
    ['Facts</parameter><parameter name="range">', /markup/],
    ["...", /no letter or digit/],
    [completion(null), /is empty/],
    [completion("Rent is 1,3", "length"), /broken off/],
    ["Card 4111 1111 1111 1111.", /payment card number/],
    [`Key ${MODEL_KEY}.`, /own secrets/],
  ])("is asked for again, with the reason: %#", async (bad, reason) => {
    const api = await chatApi(() =>
      api.requests.length === 1 ? bad : '"Facts number 0 and 1, in all 2."',
    );
    const { dir, call } = await asCommand(unsettled(2), api.env);
    await call("wake");
    const [first, retry] = api.requests.map(({ body }) => body.messages[0].content);
    expect(retry).toMatch(reason);
    expect(retry.length).toBeLessThan(first.length);
    expect(linesOf(dir, "TREE/2")).toEqual(["Facts number 0 and 1, in all 2."]);
  });

  it("goes to the assistants after three tries, and the model goes on after them", async () => {
    const api = await chatApi(({ range }) =>
      range === "2-3" ? "x".repeat(281) : "Nothing lasting.",
    );
    const dir = unsettled(6);
    const first = await asServer(dir, api.env);
    expect(nextCallOf(await first.call("wake"))?.given.range).toBe("2-3");
    await first.stop();

    const { call, status } = await asServer(dir, api.env);
    expect((await status()).problem).toMatchObject({
      kind: "handedOver",
      message: expect.stringContaining("2-3"),
    });
    const replies = [
      await call("note", { text: "Rent is 900." }),
      await call("withdraw", { ids: [6] }),
      await call("forget", { range: "4-5" }),
    ];
    expect(replies.map((reply) => nextCallOf(reply)?.given.range)).toEqual(["2-3", "2-3", "2-3"]);
    await call("sleep", { range: "2-3", summary: "The assistant's." });
    expect((await call("wake")).isError).toBe(false);
    expect(ranges(api).filter((range) => range === "2-3")).toHaveLength(3);
    expect(linesOf(dir, "TREE/2")).toEqual([
      "Nothing lasting.",
      "The assistant's.",
      "Nothing lasting.",
      "Nothing lasting.",
    ]);
    expect((await status()).problem).toBeNull();
  });

  it("goes to the assistants if it keeps repeating a withdrawn word", async () => {
    const api = await chatApi(({ range }) => (range === "0-1" ? "Rent is 900, clinic." : "Rent."));
    const dir = storeWith(["Rent is 900.", "Needs the clinic."], { settled: false });
    const { call } = await asCommand(dir, api.env);
    await call("withdraw", { ids: [1] });
    expect(nextCallOf(await call("wake"))?.given.range).toBe("0-1");
    expect(ranges(api)).toEqual(["0-1", "0-1", "0-1"]);
  });

  it("is tried afresh by compress", async () => {
    const api = await chatApi(() => "...");
    const { call, services } = await asCommand(unsettled(2), api.env);
    expect((await call("wake")).isError).toBe(true);
    api.answer = summarise;
    expect(await compressAll(services, async () => undefined)).toBe(1);
  });

  it("is never asked for from a damaged half", async () => {
    const api = await chatApi();
    const dir = storeWith(facts(32));
    fs.rmSync(join(dir, "TREE/32"));
    const halves = fs.readFileSync(join(dir, "TREE/16"));
    fs.writeFileSync(join(dir, "TREE/16"), halves.fill(0xff, 0, 5));
    const { call } = await asServer(dir, api.env);
    expect((await call("wake")).text).toMatch(/damaged summary: drop it/);
    await call("forget", { range: "0-15" });
    expect((await call("wake")).isError).toBe(false);
    expect(ranges(api)).toEqual(["0-15", "0-31"]);
  });
});

it("ends with every summary made from its present sources, whatever happened", () =>
  checkHistories(3));
