// What an assistant pays, in calls and in bytes of reply.
import { type Call, settleAll, wakePages } from "../../test/support/assistant.js";
import { appendLog } from "../../test/support/stores.js";
import { makeStore, summaryOf, textOf } from "./data.js";
import { printTable } from "./measure.js";
import { scratch, serve } from "./subjects.js";

async function cost(
  name: string,
  call: Call,
  work: (call: Call) => Promise<unknown>,
): Promise<string[]> {
  const total = { calls: 0, bytes: 0 };
  await work(async (tool, given) => {
    const reply = await call(tool, given);
    total.calls++;
    total.bytes += Buffer.byteLength(reply.text);
    return reply;
  });
  return [name, String(total.calls), total.bytes.toLocaleString("en")];
}

export async function measureCost(): Promise<void> {
  const settled = await serve(scratch(await makeStore(2_000)));
  const imported = await serve(scratch());
  appendLog(
    imported.dir,
    Array.from({ length: 300 }, (_, id) => textOf(id)),
  );
  printTable("The assistant's cost", [
    ["Job", "Calls", "Reply bytes"],
    await cost("Wake at 2,000 memories, 18 pinned", settled.call, wakePages),
    await cost("Forget `0-1` of 2,000, and rebuild", settled.call, async (call) =>
      settleAll(call, await call("forget", { range: "0-1" }), summaryOf),
    ),
    await cost("100 notes, with their compressions", settled.call, async (call) => {
      for (let id = 0; id < 100; id++) {
        await settleAll(call, await call("note", { text: textOf(id) }), summaryOf);
      }
    }),
    await cost("Settle 300 imported memories in batches", imported.call, async (call) =>
      settleAll(call, await call("sleep", { batch: true }), summaryOf),
    ),
  ]);
}
