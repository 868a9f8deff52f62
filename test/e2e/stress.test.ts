import { expect, test } from "vitest";
import { recordLines, settleAll, wakePages } from "../support/assistant.js";
import { httpCaller } from "../support/clients.js";
import { testServer } from "../support/server.js";
import { linesOf, snapshotOf, storeWith } from "../support/stores.js";

test("2,000 notes over HTTP give the exact files, survive a restart and rebuild alike", async () => {
  const first = await testServer();
  const call = httpCaller(first.base);
  const texts = Array.from({ length: 2_000 }, (_, id) => `Invoice ${id} 입금, ${id * 1_000} KRW.`);
  for (const [id, text] of texts.entries()) {
    const reply = await call("note", { text });
    expect(/#\d+/.exec(reply.text)[0]).toBe(`#${id}`);
    if (id % 250 === 249) await settleAll(call, await call("sleep", { batch: true }));
  }

  const dates = linesOf(first.dir).map((line) => line.split(" ")[1]);
  const expected = snapshotOf(storeWith(texts.map((text, id) => ({ date: dates[id], text }))));
  expect(snapshotOf(first.dir)).toEqual(expected);

  const pages = await wakePages(call);
  const sizes = pages.flatMap(recordLines).map((line) => {
    const [, start, last = start] = /^#(\d+)(?:-(\d+))?/.exec(line);
    return Number(last) - Number(start) + 1;
  });
  expect([sizes.length, sizes.reduce((sum, size) => sum + size), sizes.at(-1)]).toEqual([
    96, 2_000, 1,
  ]);
  expect(sizes).toEqual(sizes.toSorted((one, other) => other - one));

  await first.close();
  const again = httpCaller((await testServer(first.dir)).base);
  expect(await wakePages(again)).toEqual(pages);
  await settleAll(again, await again("forget", { range: "512-515" }));
  expect(snapshotOf(first.dir)).toEqual(expected);
  expect(first.logs.join("")).not.toMatch(/Invoice|About|for-the-tests/);
}, 180_000);
