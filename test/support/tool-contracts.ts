import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { Reply } from "./assistant.js";
import { sdkClients } from "./clients.js";
import { openMemory } from "./memory.js";
import { launch } from "./server.js";
import { copyOfFixture, makeFolder, removeFolder, snapshotOf } from "./stores.js";

/** `cause` is a part of the refusal. A case without one must succeed. */
type Case = { name: string; given: object; cause?: string; replies?: string[] };

async function check(dir: string, call: () => Promise<Reply>, { cause, replies = [] }: Case) {
  const before = snapshotOf(dir);
  const { text, isError } = await call();
  expect(isError, text).toBe(cause !== undefined);
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(20_000);
  let rest = text;
  for (const part of replies) {
    expect(rest).toContain(part);
    rest = rest.slice(rest.indexOf(part) + part.length);
  }
  if (cause === undefined) return;
  expect(text).toContain(cause);
  expect(snapshotOf(dir)).toEqual(before);
}

export function toolContracts(cases: Record<string, { examples: Case[]; boundaries: Case[] }>) {
  const tools = Object.entries(cases).map(([name, one]) => [name.replace("apocrypha_", ""), one]);

  describe.each(Object.entries(sdkClients))("%s", (_name, connect) => {
    let server, session;
    beforeAll(async () => {
      server = await launch(makeFolder());
      session = await connect(server.base);
    });
    afterAll(async () => {
      await session.client.close();
      await server.close();
      removeFolder(server.dir);
    });

    describe.each(tools)("%s", (tool, { examples }) => {
      test.each(examples)("$name", async (example: Case) => {
        await server.services.store.close();
        removeFolder(server.dir);
        copyOfFixture("optmem-store", server.dir);
        await check(server.dir, () => session.call(tool, example.given), example);
      });
    });
  });

  // One store for each tool: no case depends on what an earlier one has stored.
  test.each(tools)("%s at its boundaries", async (tool, { boundaries }) => {
    const { dir, call } = await openMemory(copyOfFixture("optmem-store"));
    for (const boundary of boundaries) {
      await check(dir, () => call(tool, boundary.given), boundary).catch((error) => {
        throw new Error(boundary.name, { cause: error });
      });
    }
  });
}
