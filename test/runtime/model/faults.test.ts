import fs from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, it, vi } from "vitest";
import { DOCTOR_LIMITS } from "../../../schema/doctor.js";
import { askModel } from "../../../src/handlers/summariser/status.js";
import { compressAll } from "../../../src/handlers/summariser/summariser.js";
import { loadConfig } from "../../../src/runtime/config.js";
import { nextCallOf, settleAll } from "../../support/assistant.js";
import { apiError, type ChatAnswer, MODEL_KEY, summarise } from "../../support/chat-api.js";
import {
  asCommand,
  asServer,
  chatApi,
  heldAnswer,
  setTiming,
  unsettled,
  until,
} from "../../support/own-model.js";
import { facts, storeWith } from "../../support/stores.js";

const doctor = (dir: string, env: Record<string, string>) =>
  askModel(loadConfig({ MEMORY_DIR: dir, ...env }));
const quietly = async () => undefined;

function moveClock(milliseconds: number) {
  const now = Date.now() + milliseconds;
  vi.spyOn(Date, "now").mockReturnValue(now);
}

// A wake that waited when it should not would outlast the test.
beforeEach(() => setTiming({ poll: 20, watch: 10, wakeWait: 600_000 }));

describe("a failed request", () => {
  const ECHO = `${MODEL_KEY} Fact number 0.`;
  const FAULTS: [string, RegExp, ChatAnswer][] = [
    ["wrongKey", /SUMMARY_MODEL_KEY/, apiError(401, `Incorrect key: ${ECHO}`)],
    [
      "wrongKey",
      /SUMMARY_MODEL_KEY/,
      { status: 400, body: [{ error: { message: "Bad API key" } }] },
    ],
    ["wrongModel", /SUMMARY_MODEL to/, apiError(404, "It is not here.", "model_not_found")],
    ["wrongModel", /pull/, { status: 404, body: { error: 'model "small-model" not found' } }],
    ["wrongModel", /SUMMARY_MODEL to/, apiError(400, "small-model is not a valid model ID")],
    ["noCredit", /credit/, apiError(429, "Over the quota.", "insufficient_quota")],
    ["noCredit", /credit/, apiError(402, "Pay first.")],
    ["rateLimited", /rate limit/, apiError(429, "Slow down.")],
    ["serverError", /status page/, { status: 502, body: "<h1>Bad gateway</h1>" }],
    ["rejected", /context/, apiError(400, `Too long: ${ECHO}`)],
    ["wrongAddress", /\/v1/, { status: 404, body: "404 page not found" }],
    ["wrongAddress", /\/v1/, { body: { error: "Unexpected endpoint or method. (POST /chat)" } }],
    ["rateLimited", /rate limit/, { body: { error: { code: 429, message: "Slow down." } } }],
    ["noCredit", /credit/, { body: { error: { code: 402, message: "Pay first." } } }],
    ["serverError", /status page/, { body: { error: { message: "It went away." } } }],
    ["serverError", /status page/, { body: { choices: [{ error: { code: 502 } }] } }],
    ["rejected", /filter/, apiError(403, "The input was flagged by moderation.")],
    ["redirected", /final address/, { status: 307, headers: { location: "/elsewhere" } }],
    ["badReply", /web page/, { body: "<html>Welcome</html>" }],
    ["badReply", /web page/, { body: { choices: [] } }],
    ["badReply", /web page/, "x".repeat(2 ** 20)],
    ["unreachable", /host and port/, { hangUp: true }],
  ];

  it.each(FAULTS)("is %s, with its remedy and no secret: %#", async (kind, remedy, fault) => {
    setTiming({ firstRetry: 600_000 });
    const api = await chatApi(() => fault);
    const { dir, call, logs } = await asServer(unsettled(2), api.env);
    expect(nextCallOf(await call("wake"))?.given.range).toBe("0-1");
    expect(nextCallOf(await call("note", { text: "Rent is 900." }))?.given.range).toBe("0-1");
    expect(api.requests).toHaveLength(1);

    const { problem } = await (await asCommand(dir, api.env)).status();
    expect(problem).toMatchObject({ kind, remedy: expect.stringMatching(remedy) });
    expect(await doctor(dir, api.env)).toMatchObject({ kind, remedy: problem?.remedy });
    await until(() => logs.length === 1);
    const kept = [...logs, problem?.message, fs.readFileSync(join(dir, "MODEL.json"))].join();
    expect(kept).not.toMatch(new RegExp(`${MODEL_KEY}|Fact number`));
  });

  it("tells a closed port, a time-out and a password in the address", async () => {
    setTiming({ request: 100 });
    const [closed, slow] = [await chatApi(), await chatApi(() => heldAnswer().answer)];
    await closed.close();
    const urls = [closed.url, slow.url, slow.url.replace("//", "//mina:hunter2@")];
    const said = [];
    for (const SUMMARY_MODEL_URL of urls) {
      const { call, status } = await asCommand(unsettled(2), { ...slow.env, SUMMARY_MODEL_URL });
      await call("wake");
      said.push(await status());
    }
    const kinds = said.map(({ problem }) => problem?.kind);
    expect(kinds).toEqual(["unreachable", "timeout", "wrongAddress"]);
    expect(JSON.stringify(said)).not.toContain("hunter2");
  });

  it("is followed by waits that double, until the model answers again", async () => {
    const api = await chatApi(() => apiError(500, "Down."));
    const { call, status } = await asCommand(unsettled(2), api.env);
    moveClock(0);
    for (const [failures, wait] of [1_000, 2_000, 4_000].entries()) {
      await call("wake");
      moveClock(wait - 1);
      await call("wake");
      expect(api.requests).toHaveLength(failures + 1);
      moveClock(1);
    }
    api.answer = summarise;
    expect((await call("wake")).isError).toBe(false);
    expect((await status()).problem).toBeNull();
  });

  it.each([
    [500, undefined],
    [429, undefined],
    [401, "wrongKey"],
  ])("after a %d that an assistant made up for, the problem is %s", async (code, kind) => {
    const api = await chatApi(() => apiError(code, "No."));
    const { call, status } = await asCommand(unsettled(2), api.env);
    await call("wake");
    expect((await status()).problem).not.toBeNull();
    await settleAll(call);
    expect((await status()).problem?.kind).toBe(kind);
  });

  it("is not waited out for years when it was dated by a wrong clock", async () => {
    const api = await chatApi(() => apiError(503, "Busy.", "", { "retry-after": "60" }));
    const { call } = await asCommand(unsettled(2), api.env);
    const decade = 10 * 365 * 86_400_000;
    moveClock(decade);
    expect((await call("wake")).isError).toBe(true);
    moveClock(-decade);
    api.answer = summarise;
    expect((await call("wake")).isError).toBe(false);
  });

  it.each([
    [429, () => "3600"],
    [503, () => new Date(Date.now() + 3_600_000).toUTCString()],
  ])(
    "honours Retry-After, in a restarted server, compress and doctor too: %d",
    async (code, header) => {
      const api = await chatApi(() => apiError(code, "Busy.", "", { "retry-after": header() }));
      const command = await asCommand(unsettled(2), api.env);
      await command.call("wake");
      api.answer = summarise;
      moveClock(3_500_000);
      const { dir, call, status } = await asServer(command.dir, api.env);
      expect(await compressAll(command.services, quietly)).toBe(0);
      expect(await doctor(dir, api.env)).toMatchObject({ notBefore: expect.any(String) });
      expect(api.requests).toHaveLength(1);
      moveClock(100_000);
      await until(async () => !(await status()).problem);
      expect((await call("wake")).isError).toBe(false);
    },
  );

  it("is sat out by compress a few times, if the API is only busy", async () => {
    setTiming({ firstRetry: 1 });
    const api = await chatApi(() =>
      api.requests.length === 3 ? "Facts number 0 and 1." : apiError(503, "Busy."),
    );
    const { services } = await asCommand(unsettled(4), api.env);
    expect(await compressAll(services, quietly)).toBe(1);
    expect(api.requests).toHaveLength(3 + 4);
  });

  it("is forgotten when the settings change, though the count is not", async () => {
    setTiming({ firstRetry: 600_000 });
    const api = await chatApi(({ authorization }) =>
      authorization ? apiError(401, "No.") : "Facts number 0 and 1.",
    );
    const wrong = await asCommand(unsettled(2), api.env);
    await wrong.call("wake");
    const { call, status } = await asCommand(wrong.dir, { ...api.env, SUMMARY_MODEL_KEY: "" });
    expect((await call("wake")).isError).toBe(false);
    expect(await status()).toMatchObject({ problem: null, requestsToday: 2 });
  });
});

it("stops at the daily cap, across restarts, and goes on the next day", async () => {
  const api = await chatApi();
  const env = { ...api.env, SUMMARY_MODEL_DAILY_REQUESTS: "2" };
  const first = await asServer(unsettled(4), env);
  await until(() => first.services.store.read((view) => view.firstPending()?.size === 4));
  expect((await first.call("wake")).isError).toBe(true);
  await first.stop();
  const { dir, call, status, services } = await asServer(first.dir, env);
  await compressAll(services, quietly);
  expect(nextCallOf(await call("note", { text: "Rent is 900." }))?.given.range).toBe("0-3");
  expect(await doctor(dir, env)).toMatchObject({
    remedy: expect.stringContaining("DAILY_REQUESTS"),
  });
  expect(api.requests).toHaveLength(2);
  moveClock(25 * 3_600_000);
  expect((await call("wake")).isError).toBe(false);
  expect(await status()).toMatchObject({ problem: null, requestsToday: 1 });
});

it("sends nothing that it cannot count, and leaves the tasks to assistants", async () => {
  const api = await chatApi();
  const [damaged, unlockable] = [unsettled(2), unsettled(2)];
  fs.writeFileSync(join(damaged, "MODEL.json"), "{");
  fs.mkdirSync(join(unlockable, "MODEL.json.lock"));
  for (const dir of [damaged, unlockable]) {
    for (const open of [asCommand, asServer]) {
      expect(nextCallOf(await (await open(dir, api.env)).call("wake"))?.tool).toBe("sleep");
    }
  }
  expect(api.requests).toEqual([]);
  const { problem } = await (await asCommand(damaged, api.env)).status();
  expect(problem).toMatchObject({
    kind: "state",
    message: expect.stringMatching(/MODEL\.json.*Delete it/),
  });
});

it.each([
  [{ SUMMARY_MODEL: "small-model" }, ["SUMMARY_MODEL_URL"]],
  [{ SUMMARY_MODEL_KEY: MODEL_KEY }, ["SUMMARY_MODEL_URL", "SUMMARY_MODEL"]],
  [{}, []],
])("is off with %o, and names what is missing", async (env, missing) => {
  const { dir, call, status, logs } = await asServer(storeWith(facts(1)), env);
  expect(nextCallOf(await call("note", { text: "Rent is 900." }))?.tool).toBe("sleep");
  expect(await status()).toMatchObject({ configured: false, missing });
  expect(logs.join().match(/SUMMARY_\w+/g) ?? []).toEqual(missing);
  expect(fs.readdirSync(dir).filter((name) => name.startsWith("MODEL"))).toEqual([]);
});

it("is a finding of doctor's when slow, unless it has been doing the work", async () => {
  vi.spyOn(DOCTOR_LIMITS, "replyMilliseconds", "get").mockReturnValue(20 as never);
  const api = await chatApi(({ range }) => (range ? "Facts number 0 and 1." : heldAnswer().answer));
  const { dir, call } = await asCommand(unsettled(2), api.env);
  expect(await doctor(dir, api.env)).toMatchObject({ remedy: expect.stringContaining("loading") });
  await call("wake");
  expect(await doctor(dir, api.env)).toBeNull();
});

it("is checked by doctor with no memory sent", async () => {
  const api = await chatApi();
  expect(await doctor(unsettled(2), api.env)).toBeNull();
  expect(api.requests).toHaveLength(1);
  expect(JSON.stringify(api.requests)).not.toContain("Fact");
});
