import { expect, test, vi } from "vitest";
import { httpCaller } from "../../support/clients.js";
import { docOf, testGoogle } from "../../support/mirror.js";
import { command } from "../../support/command.js";
import { testServer } from "../../support/server.js";
import { facts, storeWith } from "../../support/stores.js";

test("mirror reports a Doc that is not its own, status agrees, and --take-over ends it", async () => {
  const { doc, env } = await testGoogle();
  const dir = storeWith(facts(2));
  doc.edit(() => "Dear Mina,");
  const refused = await command(dir, ["mirror", "--json"], env);
  expect(refused.code).toBe(1);
  expect(JSON.parse(refused.stdout)).toMatchObject({ ok: false, problem: { kind: "notOwn" } });
  expect(await command(dir, ["status"], env)).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/2 memories behind\. Never synced.*Remedy: .*--take-over/s),
  });
  expect(await command(dir, ["mirror", "--take-over"], env)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/up to date.*\/d\/doc-1\/edit.*Saved: +SAVED\//s),
  });
  expect(doc.lines()).toEqual(docOf(dir));
});

test("with some settings missing, the server runs and names them, as does mirror", async () => {
  const google = await testGoogle();
  const env = { ...google.env, GOOGLE_REFRESH_TOKEN: "", GOOGLE_DOC_ID: "" };
  const { dir, logs } = await testServer(undefined, env);
  const missing = "set GOOGLE_REFRESH_TOKEN, GOOGLE_DOC_ID.";
  expect(logs.join()).toContain(missing);
  expect(await command(dir, ["mirror"], env)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(missing),
  });
  expect(google.calls).toEqual([]);
});

test("while Google hangs, a note is taken and the server stops without waiting", async () => {
  const google = await testGoogle();
  google.failNext("write", "hang");
  const { base, logs, close } = await testServer(storeWith(facts(2)), google.env);
  await vi.waitFor(() => expect(google.callsOf("write")).toHaveLength(1), 20_000);
  const call = httpCaller(base);
  expect((await call("note", { text: "Rent is 920." })).text).toContain("#2");
  await close();
  expect(logs.join()).not.toMatch(/mirror/i);
}, 25_000);
