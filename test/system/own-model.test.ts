// The owner's own model, with the server and the commands as real processes.
import { expect, it, onTestFinished } from "vitest";
import { apiError, MODEL_KEY, summarise } from "../support/chat-api.js";
import { checkHistories } from "../support/model-histories.js";
import { chatApi, heldAnswer, until } from "../support/own-model.js";
import { cli, serveProcess } from "../support/process.js";
import { facts, linesOf, storeWith } from "../support/stores.js";

async function serve(dir: string, env: Record<string, string>) {
  const server = await serveProcess(dir, env);
  onTestFinished(async () => {
    await server.stop("SIGKILL");
  });
  return server;
}

it("compress says why it cannot, and does all the work once it can", async () => {
  const api = await chatApi(() => apiError(401, `Incorrect key: ${MODEL_KEY}`));
  const dir = storeWith(facts(8), { settled: false });
  expect(await cli(dir, ["compress"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("set SUMMARY_MODEL_URL, SUMMARY_MODEL"),
  });
  for (const command of ["compress", "status"]) {
    const { code, stdout, stderr } = await cli(dir, [command], api.env);
    expect([code, stdout]).toEqual([1, expect.stringContaining("Set SUMMARY_MODEL_KEY")]);
    expect(stdout + stderr).not.toContain(MODEL_KEY);
  }
  api.answer = summarise;
  const { code, stdout } = await cli(dir, ["compress", "--json"], api.env);
  expect([code, JSON.parse(stdout)]).toMatchObject([0, { ok: true, saved: 7, pending: 0 }]);
  expect(linesOf(dir, "TREE/8")).toEqual(["About 0-7."]);
});

it("a server takes up a command's note, and another goes on when it is killed", async () => {
  const api = await chatApi(() => heldAnswer().answer);
  const dir = storeWith(facts(3));
  const first = await serve(dir, api.env);
  expect((await cli(dir, ["note", "Rent is 900.", "--topic", "housing"], api.env)).stdout).toBe(
    "Saved as #3, topic housing.\n",
  );
  await until(() => api.requests.length === 1);
  api.answer = summarise;
  await serve(dir, api.env);
  await first.stop("SIGKILL");
  expect((await cli(dir, ["wake"], api.env)).code).toBe(0);
  expect(api.requests.map(({ range }) => range)).toEqual(["2-3", "2-3", "0-3"]);
});

it("a server stops without waiting for the model, and a wake then needs none", async () => {
  const api = await chatApi(() => heldAnswer().answer);
  const dir = storeWith(facts(2), { settled: false });
  const server = await serve(dir, api.env);
  await until(() => api.requests.length === 1);
  const { code, stdout } = await server.stop();
  expect([code, stdout]).toEqual([0, expect.not.stringMatching(/"(warn|error)"/)]);
  api.answer = summarise;
  expect((await cli(dir, ["wake"], api.env)).code).toBe(0);
});

it(
  "ends with every summary made from its present sources, in 60 histories",
  () => checkHistories(60),
  600_000,
);
