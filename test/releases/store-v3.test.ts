import fs from "node:fs";
import { beforeEach, expect, test, vi } from "vitest";
import { recordLines, settleAll } from "../support/assistant.js";
import { httpCaller } from "../support/clients.js";
import { command } from "../support/command.js";
import { oauthServer, stopClock } from "../support/oauth-server.js";
import { visitor } from "../support/owner.js";
import { copyOfFixture, fixture } from "../support/stores.js";

const at = (name: string) => fixture(`store-v3/${name}`);
const known = JSON.parse(fs.readFileSync(at("clients.json"), "utf8"));
const env = { MCP_PUBLIC_HOSTNAME: "memory.example.com", APOCRYPHA_TIME_ZONE: "UTC" };
const open = () => oauthServer(copyOfFixture("store-v3/data"), env);
const idsOf = (reply) => recordLines(reply).map((line) => Number(/\d+/.exec(line)[0]));

beforeEach(() => {
  stopClock();
  vi.setSystemTime("2026-12-29T18:00:00Z");
});

test("a store with topics, labels and dates opens whole", async () => {
  const { dir, base } = await open();
  const call = httpCaller(base);
  expect(await settleAll(call)).toEqual([]);
  expect(idsOf(await call("list", { topic: "housing" }))).toEqual([0, 1]);
  expect(idsOf(await call("list", { topic: "housing", on: "2027-02-01" }))).toEqual([1]);
  expect((await call("wake")).text).not.toContain("Busan");
  expect(JSON.parse((await command(dir, ["verify", "--json"])).stdout).findings).toEqual([]);
});

test("its clients keep their limits, and its sign-in and model are as they were", async () => {
  const { dir, base, refresh, statusWith } = await open();
  expect((await refresh(known, known.refresh_token)).status).toBe(200);
  expect(await statusWith(known.revokedToken)).toBe(401);
  const hook = httpCaller(base, known.workToken);
  expect(idsOf(await hook("recall", { pattern: "Rent|VAT" }))).toEqual([2]);
  expect((await hook("note", { text: "No." })).text).toContain("read-only");
  expect(await (await fetch(base + known.calendar)).text()).toContain("RRULE:FREQ=YEARLY");
  expect((await visitor(base, known.cookie).get("/health")).status).toBe(200);

  const model = { SUMMARY_MODEL_URL: "http://127.0.0.1:9/v1", SUMMARY_MODEL: "unused" };
  const status = JSON.parse(
    (await command(dir, ["status", "--json"], { ...env, ...model })).stdout,
  );
  expect(status).toMatchObject({ model: { requestsToday: 3 }, backup: { last: { memories: 8 } } });
});
