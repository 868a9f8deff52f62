import fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { ERRORS, GoogleError } from "../../support/google-errors.js";
import { docOf, mirrorOn, synced, testGoogle, unsynced } from "../../support/mirror.js";
import { appendLog, facts } from "../../support/stores.js";

test.each([
  ["deadToken", "token", /Production.*oauth:google/],
  ["wrongClient", "token", /GOOGLE_CLIENT_SECRET/],
  ["internal", "token", /retries by itself/],
  ["apiDisabled", "read", /Enable it/],
  ["scopeMissing", "read", /consent page/],
  ["notFound", "read", /copy its address into GOOGLE_DOC_ID/],
  ["pdf", "read", /copy its address into GOOGLE_DOC_ID/],
  ["officeFile", "read", /Save as Google Docs/],
  ["noPermission", "read", /as an editor/],
  ["noPermission", "write", /as an editor/],
  ["gateway", "read", /retries by itself/],
  ["quota", "write", /retries by itself/],
] as const)("%s on a %s call shows its remedy and the lag", async (error, kind, remedy) => {
  const { google, sync, status } = await unsynced(facts(2));
  google.fault = (call) => (call.kind === kind ? ERRORS[error] : undefined);
  await sync();
  const problem = { remedy: expect.stringMatching(remedy) };
  expect(await status()).toMatchObject({ lag: 2, lastSuccess: null, problem });
  // The library resends once after a 403, with a new access token, and otherwise never.
  expect(google.callsOf(kind)).toHaveLength(ERRORS[error].code === 403 ? 2 : 1);
});

test("a Doc that can only be viewed is not written to", async () => {
  const { google, doc, sync } = await unsynced(facts(1));
  doc.canEdit = false;
  expect((await sync()).problem.kind).toBe("noPermission");
  expect(google.callsOf("write")).toEqual([]);
});

test("an access token that dies early is renewed", async () => {
  const { google, dir, sync } = await synced(facts(1));
  google.accessTokens.clear();
  appendLog(dir, ["New."]);
  expect(await sync()).toEqual({ writes: 1, saved: [] });
});

test.each(["token", "read", "write"] as const)("a %s call that hangs times out", async (kind) => {
  const { google, sync } = await unsynced(facts(1), { call: 100 });
  google.failNext(kind, "hang");
  expect((await sync()).problem.kind).toBe("unreachable");
});

test("neither a proxy variable nor a redirect takes a call elsewhere", async () => {
  const elsewhere = await testGoogle();
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("HTTPS_PROXY", elsewhere.env.GOOGLE_DOCS_URL);
  vi.stubEnv("NO_PROXY", "");
  const { google, doc, dir, sync } = await unsynced(facts(1));
  google.failNext("token", { redirect: elsewhere.env.GOOGLE_TOKEN_URL });
  expect((await sync()).problem.kind).toBe("unreachable");
  await sync();
  expect(doc.lines()).toEqual(docOf(dir));
  expect(elsewhere.calls).toEqual([]);
});

test("any reply at all gives a problem that does not quote it", async () => {
  const { google, sync } = await unsynced(facts(1));
  const code = fc.constantFrom(200, 400, 401, 403, 404, 429, 500);
  const kind = fc.constantFrom("token", "read");
  const wrap = fc.constantFrom("error", "tabs", "revisionId");
  const property = fc.asyncProperty(kind, code, wrap, fc.jsonValue(), async (...given) => {
    const [kind, code, key, value] = given;
    const reply = new GoogleError(code, { [key]: value, message: "QUOTED" });
    google.accessTokens.clear();
    google.fault = (call) => (call.kind === kind ? reply : undefined);
    const { problem } = await sync();
    expect(problem.remedy).toMatch(/\.$/);
    expect(JSON.stringify(problem)).not.toContain("QUOTED");
  });
  await fc.assert(property, { numRuns: 25 });
});

test("a damaged MIRROR.json is named, and left as it is", async () => {
  const { dir, sync, status } = await synced(facts(1));
  fs.writeFileSync(join(dir, "MIRROR.json"), "{");
  expect((await sync()).problem.message).toMatch(/MIRROR\.json is damaged.*Delete it/);
  expect((await status()).problem.message).toContain("MIRROR.json is damaged");
  expect(fs.readFileSync(join(dir, "MIRROR.json"), "utf8")).toBe("{");
});

test("what is known of one Doc says nothing of another", async () => {
  const { google, dir } = await synced(facts(2));
  const GOOGLE_DOC_ID = "https://docs.google.com/document/d/other_id/edit?tab=t.0";
  expect(await (await mirrorOn(dir, { ...google.env, GOOGLE_DOC_ID })).status()).toMatchObject({
    url: "https://docs.google.com/document/d/other_id/edit",
    lag: 2,
    lastSuccess: null,
  });
});
