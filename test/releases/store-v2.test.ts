import fs from "node:fs";
import { beforeEach, expect, test, vi } from "vitest";
import { mirrorStatus } from "../../src/runtime/mirror/status.js";
import { recordLines, settleAll } from "../support/assistant.js";
import { httpCaller } from "../support/clients.js";
import { command } from "../support/command.js";
import { oauthServer, stopClock } from "../support/oauth-server.js";
import { visitor } from "../support/owner.js";
import { copyOfFixture, fixture, linesOf } from "../support/stores.js";

const at = (name: string) => fixture(`store-v2/${name}`);
const json = (name: string) => JSON.parse(fs.readFileSync(at(name), "utf8"));
const env = {
  MCP_BEARER_TOKEN: "",
  OAUTH_ACCESS_KEY: "",
  MCP_PUBLIC_HOSTNAME: "memory.example.com",
  APOCRYPHA_TIME_ZONE: "UTC",
};

beforeEach(() => {
  stopClock();
  vi.setSystemTime("2026-12-26T18:00:00Z");
});

test("a store with every marker opens whole, with its vouched and kept summaries", async () => {
  const { dir, base } = await oauthServer(copyOfFixture("store-v2/data"), env);
  const call = httpCaller(base, json("data/SECRETS.json").bearerToken);
  expect(await settleAll(call)).toEqual(["2-3", "0-3", "0-7"]);
  expect(linesOf(dir, "TREE/2").join(" ")).toBe(
    "Summary 1, by the model. About 2-3. Summary 3, by the model. Summary 4, by the model.",
  );
  expect(recordLines(await call("wake"))).toEqual([
    "#0 2026-12-26 [pin] Rent is 850,000 KRW a month. (replaced by #4)",
    "#1 2026-12-26 (withdrawn)",
    "#2 2026-12-26 [until 2027-01-25] The VAT return is due. (replaced by #7)",
    "#3 2026-12-26 Kestrel에서 54만원 입금됐다.",
    "#4 2026-12-26 [pin] [replaces #0] [until 2027-06-30] Rent is 920,000 KRW a month.",
    "#5 2026-12-26 [withdraws #1 #3] Withdrawn at the owner's request.",
    "#6 2026-12-26 [restores #3]",
    "#7 2026-12-26 [pin] [replaces #2] [until 2027-01-25] The VAT return is due. (first noted 2026-12-26)",
  ]);
});

test("its clients, sign-in, mirror, model and backups are as they were", async () => {
  const { dir, base, services, refresh } = await oauthServer(copyOfFixture("store-v2/data"), env);
  const known = json("clients.json");
  expect((await refresh(known, known.refresh_token)).status).toBe(200);
  const reader = httpCaller(base, known.readOnlyToken);
  expect((await reader("recall", { pattern: "VAT" })).text).toMatch(/^2 matches/);
  expect((await reader("note", { text: "No." })).text).toContain("read-only");
  expect((await visitor(base, known.cookie).get("/health")).status).toBe(200);

  const google = { GOOGLE_CLIENT_ID: "a", GOOGLE_CLIENT_SECRET: "b", GOOGLE_REFRESH_TOKEN: "c" };
  const mirrored = { ...services.config, ...google, GOOGLE_DOC_ID: "doc-1" };
  expect(mirrorStatus(mirrored, 8)).toMatchObject({ lag: 0, problem: null });
  const model = { SUMMARY_MODEL_URL: "http://127.0.0.1:9/v1", SUMMARY_MODEL: "unused" };
  const status = JSON.parse(
    (await command(dir, ["status", "--json"], { ...env, ...model })).stdout,
  );
  expect(status).toMatchObject({ model: { requestsToday: 7 }, backup: { last: { memories: 8 } } });
});
