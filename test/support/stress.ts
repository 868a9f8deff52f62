// A long life over HTTP: the system tests run it at full length, and `npm test` a short one.
import { expect } from "vitest";
import { recordLines, settleAll, wakePages } from "./assistant.js";
import { httpCaller } from "./clients.js";
import { testServer } from "./server.js";
import { linesOf, snapshotOf, storeWith } from "./stores.js";

export async function stressRun(count: number) {
  const first = await testServer();
  const call = httpCaller(first.base);
  const texts = Array.from({ length: count }, (_, id) => `Invoice ${id} 입금, ${id * 1_000} KRW.`);
  for (const [id, text] of texts.entries()) {
    const reply = await call("note", { text });
    expect(/#\d+/.exec(reply.text)[0]).toBe(`#${id}`);
    if ((id + 1) % (count / 8) === 0) await settleAll(call, await call("sleep", { batch: true }));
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
    96,
    count,
    1,
  ]);
  expect(sizes).toEqual(sizes.toSorted((one, other) => other - one));

  await first.close();
  const again = httpCaller((await testServer(first.dir)).base);
  expect(await wakePages(again)).toEqual(pages);
  await settleAll(again, await again("forget", { range: "64-67" }));
  expect(snapshotOf(first.dir)).toEqual(expected);
  expect(first.logs.join("")).not.toMatch(/Invoice|About|for-the-tests/);
}
