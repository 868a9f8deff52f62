import fs from "node:fs";
import { expect, test, vi } from "vitest";
import { mirrorStatus } from "../../src/runtime/mirror/status.js";
import { recordLines, settleAll } from "../support/assistant.js";
import { httpCaller } from "../support/clients.js";
import { command } from "../support/command.js";
import { oauthServer, stopClock } from "../support/oauth-server.js";
import { copyOfFixture, fixture, snapshotOf, tempFolder } from "../support/stores.js";

const DATA = "store-v1/data";
const json = (name: string) => JSON.parse(fs.readFileSync(fixture(`store-v1/${name}`), "utf8"));

test("a store of format 1 opens whole: memories, kept summaries, seals, secrets, grants, mirror", async () => {
  stopClock();
  vi.setSystemTime("2026-12-27");
  const env = {
    MCP_BEARER_TOKEN: "",
    OAUTH_ACCESS_KEY: "",
    MCP_PUBLIC_HOSTNAME: "memory.example.com",
  };
  const { base, services, refresh, statusWith } = await oauthServer(copyOfFixture(DATA), env);
  const call = httpCaller(base, json("data/SECRETS.json").bearerToken);

  expect(await settleAll(call)).toEqual(["0-1", "0-3"]);
  expect(recordLines(await call("wake"))).toEqual([
    "#0 2026-12-25 [pin] Rent is 850,000 KRW a month. (replaced by #3)",
    "#1 2026-12-25 Savings are 14,200,000 KRW.",
    "#2 2026-12-25 Kestrel에서 54만원 입금됐다.",
    "#3 2026-12-25 [pin] [replaces #0] Rent is 920,000 KRW a month.",
    "#4 2026-12-25 =Day rate is 450,000 KRW.",
    "#5 2026-12-25 Runway is 6 months.",
  ]);
  expect((await services.store.view()).seals(5, 1)).toMatchObject([{ writer: "Claude" }]);

  const client = json("client.json");
  const tokens = await (await refresh(client, client.refresh_token)).json();
  expect(await statusWith(tokens.access_token)).toBe(200);

  const google = { GOOGLE_CLIENT_ID: "a", GOOGLE_CLIENT_SECRET: "b", GOOGLE_REFRESH_TOKEN: "c" };
  const mirrored = { ...services.config, ...google, GOOGLE_DOC_ID: "doc-1" };
  expect(mirrorStatus(mirrored, 6)).toMatchObject({ lag: 0, problem: null });
});

test.each([
  ["restore", "backup.tar.gz"],
  ["import", "export.jsonl"],
  ["import", "export.csv"],
])("%s of its %s gives the same log", async (verb, name) => {
  const dir = tempFolder();
  await command(dir, [verb, fixture(`store-v1/${name}`)]);
  expect(snapshotOf(dir)["LOG.txt"]).toBe(snapshotOf(fixture(DATA))["LOG.txt"]);
});
