import { describe, expect, test, vi } from "vitest";
import { command } from "../support/command.js";
import { stopClock } from "../support/oauth-server.js";
import { fixture, snapshotOf, tempFolder } from "../support/stores.js";

describe.each([
  ["store-v2", "2026-12-26T18:00:00Z"],
  ["store-v3", "2026-12-29T18:00:00Z"],
])("%s", (store, now) => {
  const at = (name: string) => fixture(`${store}/${name}`);

  test.each([
    [["restore", at("backup.tar.gz.age"), "--identity", at("identity.txt")]],
    [["import", at("export.jsonl")]],
    [["import", at("export.csv")]],
  ])("its backup and its exports give the same log: %#", async (args) => {
    stopClock();
    vi.setSystemTime(now);
    const dir = tempFolder();
    await command(dir, args);
    expect(snapshotOf(dir)["LOG.txt"]).toBe(snapshotOf(at("data"))["LOG.txt"]);
  });
});
