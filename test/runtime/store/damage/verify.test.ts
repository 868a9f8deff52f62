import fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { memoryCodec } from "../../../../src/generated/records.js";
import { Verifier } from "../../../../src/runtime/store/damage/verify.js";
import { sealedMemory } from "../../../support/damage.js";
import { facts } from "../../../support/stores.js";

/** In place, so that the file keeps its size and its inode. */
function overwrite(dir, name, position, text) {
  const fd = fs.openSync(join(dir, name), "r+");
  fs.writeSync(fd, text, position);
  fs.closeSync(fd);
}

test("asking again decodes only what is new, and still finds an edit that a note followed", async () => {
  const { dir, call, services } = await sealedMemory(facts(3_300));
  const verifier = new Verifier(services.store);
  expect(await verifier.verify()).toMatchObject({ ok: true, sealed: 3_300 });

  await call("note", { text: "New." });
  const decode = vi.spyOn(memoryCodec, "decode");
  onTestFinished(() => decode.mockRestore());
  expect(await verifier.verify()).toMatchObject({ ok: true, sealed: 3_301 });
  expect(decode.mock.calls.length).toBeLessThan(200);

  overwrite(dir, "LOG.txt", 5 * 320 + 14, "P");
  overwrite(dir, "SEALS.txt", 7 * 128, "x");
  await call("note", { text: "Newer." });
  expect((await verifier.verify()).findings).toMatchObject([{ subject: "#5" }, { subject: "#7" }]);
});
