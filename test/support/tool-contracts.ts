import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { sdkClients } from "./clients.js";
import { launch } from "./server.js";
import { copyOfFixture, makeFolder, removeFolder, snapshotOf } from "./stores.js";

/** `refusal` is the argument that the refusal must name. A case without one must succeed. */
type Cases = Record<string, { name: string; given: object; refusal?: string }[]>;

export function toolContracts(cases: Cases) {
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

    describe.each(Object.entries(cases))("%s", (tool, toolCases) => {
      test.each(toolCases)("$name", async ({ given, refusal }) => {
        await server.services.store.close();
        removeFolder(server.dir);
        const before = snapshotOf(copyOfFixture("optmem-store", server.dir));
        const reply = await session.call(tool.replace("apocrypha_", ""), given);
        expect(reply.isError, reply.text).toBe(refusal !== undefined);
        expect(Buffer.byteLength(reply.text)).toBeLessThanOrEqual(20_000);
        if (refusal === undefined) return;
        expect(reply.text).toContain(`"${refusal}`);
        expect(snapshotOf(server.dir)).toEqual(before);
      });
    });
  });
}
