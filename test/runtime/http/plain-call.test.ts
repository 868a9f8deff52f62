import fc from "fast-check";
import { expect, test } from "vitest";
import { readPlainCall } from "../../../src/runtime/http/plain-call.js";
import { post } from "../../support/clients.js";
import { testServer } from "../../support/server.js";

const MODERN = "2026-07-28";
const envelope = {
  "io.modelcontextprotocol/protocolVersion": MODERN,
  "io.modelcontextprotocol/clientCapabilities": {},
};

/** The first value most of the time, so that many requests are sound. */
const mostly = (usual, ...others) =>
  fc.oneof({ arbitrary: fc.constant(usual), weight: 5 }, fc.constantFrom(...others));

const requestIn = (version: string, meta?: object) =>
  fc.record({
    jsonrpc: mostly("2.0", "1.0"),
    id: mostly(0, "a", 1.5),
    given: mostly({}, undefined, { part: 9 }, []),
    meta: mostly(meta, {}, envelope, 7, { ...envelope, "io.modelcontextprotocol/clientInfo": 1 }),
    headers: fc.record({
      "content-type": mostly("application/json", "text/plain"),
      "mcp-protocol-version": mostly(version, MODERN, "2025-03-26", "1999-01-01", "2099-01-01"),
      "mcp-method": mostly("tools/call", "tools/list"),
      "mcp-name": mostly("apocrypha_wake", "apocrypha_note"),
    }),
  });

test("a call that skips the SDK gets exactly the answer that the SDK gives", async () => {
  const { base } = await testServer();
  const eras = new Set();
  const requests = fc.oneof(requestIn("2025-11-25"), requestIn(MODERN, envelope));
  await fc.assert(
    fc.asyncProperty(requests, async ({ jsonrpc, id, given, meta, headers }) => {
      const params = { name: "apocrypha_wake", arguments: given, _meta: meta };
      const body = { jsonrpc, id, method: "tools/call", params };
      const plain = readPlainCall(new Headers(headers), body);
      if (!plain) return;
      eras.add(plain.isModern);
      // The SDK ignores a parameter that it does not know, and one keeps a call from being plain.
      const viaSdk = { ...body, params: { ...params, spare: 1 } };
      expect(readPlainCall(new Headers(headers), viaSdk)).toBeUndefined();
      const [ours, theirs] = await Promise.all(
        [body, viaSdk].map((one) => post(base, one, headers)),
      );
      expect([ours.status, await ours.json()]).toEqual([theirs.status, await theirs.json()]);
    }),
    { numRuns: 250 },
  );
  expect(eras).toEqual(new Set([true, false]));
});
