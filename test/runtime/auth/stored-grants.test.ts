// Version 1 of the grants file, and merging a backup's grants into a folder's.
import fs from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { jsonFiles } from "../../../schema/side-files.js";
import { Clients } from "../../../src/runtime/auth/clients.js";
import { mergeRestoredGrants } from "../../../src/runtime/auth/restore-grants.js";
import { SideFile } from "../../../src/runtime/disk/side-file.js";
import { httpCaller } from "../../support/clients.js";
import { oauthServer, stopClock } from "../../support/oauth-server.js";
import { copyOfFixture, fixture, tempFolder } from "../../support/stores.js";

const json = (path: string) => JSON.parse(fs.readFileSync(path, "utf8"));
const clientsIn = (dir: string) => new Clients(dir, "https://memory.example.com/mcp");
const grantsIn = (dir: string) => new SideFile(dir, jsonFiles.grants).read();
const OLD = "store-v2/data";

beforeEach(() => {
  stopClock();
  vi.setSystemTime("2026-12-27");
});

test("version 1 keeps its ids, tokens and limits, and is rewritten without its marks", async () => {
  const dir = copyOfFixture(OLD);
  const path = join(dir, "GRANTS.json");
  const [claude, hook] = json(path).grants;
  // The same client, approved again as read-only.
  const again = {
    ...claude,
    resource: `read-only:${claude.resource}`,
    code: { ...claude.code, hash: "AAECAwQFBgcICQoLDA0ODw" },
    access: [],
    refresh: [{ ...claude.refresh[0], hash: "another" }],
  };
  fs.writeFileSync(path, JSON.stringify({ version: 1, grants: [claude, hook, again] }));
  const expected = [
    { id: "1281e6771247-0", kind: "oauth", readOnly: false, lastWritten: { memory: 7 } },
    { id: "6ebe6b47dca4", kind: "token", readOnly: true, name: "Hook", redirectUri: null },
    { id: "1281e6771247-2", kind: "oauth", readOnly: true, canConnect: true },
    { id: "static" },
  ];
  expect(clientsIn(dir).list()).toMatchObject(expected);

  const { base, refresh } = await oauthServer(dir, { MCP_PUBLIC_HOSTNAME: "memory.example.com" });
  const held = json(fixture("store-v2/clients.json"));
  const { access_token } = await (await refresh(held, held.refresh_token)).json();
  expect(json(path).version).toBe(2);
  expect(fs.readFileSync(path, "utf8")).not.toMatch(/read-only:|named-token/);
  expect(clientsIn(dir).list()).toMatchObject(expected);
  const note = (token: string) => httpCaller(base, token)("note", { text: "Runway is 9 months." });
  expect((await note(held.readOnlyToken)).text).toContain("read-only");
  expect((await note(access_token)).isError).toBe(false);

  // The id that version 1 listed stood for both sign-ins.
  await clientsIn(dir).revoke("1281e6771247");
  expect(
    clientsIn(dir)
      .list()
      .map(({ id }) => id),
  ).toEqual(["6ebe6b47dca4", "static"]);
});

test("a client can be revoked by its whole OAuth id", async () => {
  const clients = clientsIn(copyOfFixture(OLD));
  expect(await clients.revoke(clients.list()[0].clientId)).toBe("Claude");
  expect(clients.list().map(({ name }) => name)).toEqual(["Hook", "static token"]);
});

test("a backup brings back no client that was revoked, and no right that was taken away", async () => {
  const dir = tempFolder();
  const clients = clientsIn(dir);
  const [revoked, narrowed] = [await clients.add("Old"), await clients.add("Kept")];
  const archived = grantsIn(dir);
  await clients.revoke(revoked.id);
  await clients.change(narrowed.id, { isReadOnly: true });
  await clients.add("New");

  const merged = mergeRestoredGrants(archived, grantsIn(dir));
  expect(merged).toMatchObject({ connected: ["Kept"], keptRevoked: ["Old"] });
  expect(merged.grants.grants).toMatchObject([{ name: "Kept", isReadOnly: true }, { name: "New" }]);
  // The other way round, it is the backup that knows better.
  expect(mergeRestoredGrants(grantsIn(dir), archived).connected).toEqual(["New", "Kept"]);
});

test("on another machine a backup connects its clients, beside those that are there", async () => {
  const archived = grantsIn(fixture(OLD));
  expect(mergeRestoredGrants(archived).connected).toEqual(["Claude", "Hook"]);
  const dir = tempFolder();
  await clientsIn(dir).add("New");
  const { grants } = mergeRestoredGrants(archived, grantsIn(dir)).grants;
  expect(grants.map(({ name }) => name)).toEqual(["Claude", "Hook", "New"]);
});

test("a client that was revoked under version 1 stays revoked too", () => {
  const dir = copyOfFixture(OLD);
  const path = join(dir, "GRANTS.json");
  fs.writeFileSync(path, JSON.stringify({ version: 1, grants: json(path).grants.slice(1) }));
  expect(mergeRestoredGrants(grantsIn(fixture(OLD)), grantsIn(dir))).toMatchObject({
    connected: ["Hook"],
    keptRevoked: ["Claude"],
  });
});
