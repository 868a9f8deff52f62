// The stand-in answers with a digest of what it was shown, so each summary proves its own sources.
import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect } from "vitest";
import { nextCallOf } from "./assistant.js";
import { apiError, type ChatAnswer } from "./chat-api.js";
import { asServer, chatApi, heldAnswer, setTiming, until } from "./own-model.js";
import { appendLog, facts, linesOf, tempFolder, writeTree } from "./stores.js";

function digest(texts: string[]) {
  const hash = createHash("sha256").update(texts.join("\n")).digest("hex").slice(0, 12);
  // Letters only, so that none looks like a card number.
  const letters = hash.replace(/\d/g, (digit) => "ghijklmnop".charAt(Number(digit)));
  // These words always count as the sources' own.
  return `Lasting effect ${letters}`;
}

const wordsOf = (line: string) => line.split(" ").slice(2).join(" ");

/** What each block's summary must be, worked out from the log alone. */
function rightSummary(texts: string[], start: number, size: number): string {
  if (size <= 16) return digest(texts.slice(start, start + size));
  return digest([start, start + size / 2].map((half) => rightSummary(texts, half, size / 2)));
}

const FAULTS: ChatAnswer[] = [
  apiError(500, "Down."),
  apiError(401, "No."),
  apiError(429, "Busy.", "", { "retry-after": "0.005" }),
  { hangUp: true },
  { body: "<html>" },
  "Too long. ".repeat(40),
];

const event = fc.record({
  kind: fc.constantFrom("note", "note", "forget", "withdraw", "fault", "restart", "answer"),
  pick: fc.nat(1_000),
});
const histories = [
  fc.constantFrom(1, 6, 31),
  fc.array(event, { minLength: 8, maxLength: 16 }),
] as const;

/** After any history nothing is pending, and every summary was made from its present sources. */
export async function checkHistories(numRuns: number) {
  setTiming({ poll: 5, watch: 5, firstRetry: 1, longestRetry: 2 });
  const api = await chatApi();
  const property = fc.asyncProperty(...histories, async (first, events) => {
    const dir = tempFolder();
    const withdrawn = new Set<number>();
    appendLog(dir, facts(first));
    writeTree(dir, first, (range) => {
      const [start = 0, last = 0] = range.split("-").map(Number);
      return rightSummary(facts(first), start, last - start + 1);
    });
    // Each answer is held back, so that the events fall between a request and its reply.
    let held = heldAnswer();
    let asked = false;
    api.answer = async ({ sources }) => {
      asked = true;
      return (await held.answer) || digest(sources.map(wordsOf));
    };
    const release = (answer: ChatAnswer) => {
      held.give(answer);
      [held, asked] = [heldAnswer(), false];
    };
    let server = await asServer(dir, api.env);
    const isSettled = () => server.services.store.read((view) => !view.firstPending());
    const isHandedOver = async () => (await server.status()).problem?.kind === "handedOver";

    for (const [at, { kind, pick }] of events.entries()) {
      await until(async () => asked || (await isSettled()) || isHandedOver());
      const count = linesOf(dir).length;
      if (kind === "note") await server.call("note", { text: `Note ${at}.` });
      if (kind === "answer") release("");
      if (kind === "fault") release(FAULTS[pick % FAULTS.length] ?? "");
      if (kind === "forget") {
        const size = 2 ** (1 + (pick % 5));
        const start = Math.floor((pick % count) / size) * size;
        await server.call("forget", { range: `${start}-${start + size - 1}` });
      }
      if (kind === "withdraw") {
        // Most often one of the memories that the model is looking at.
        const id =
          (Number.parseInt(api.requests.at(-1)?.range ?? "", 10) + (pick % 3) || 0) % count;
        if (!(await server.call("withdraw", { ids: [id] })).isError) withdrawn.add(id);
      }
      if (kind === "restart") {
        await server.stop();
        release("");
        server = await asServer(dir, api.env);
      }
    }
    held.give("");

    const texts = linesOf(dir).map((line, id) =>
      withdrawn.has(id) ? "(withdrawn)" : wordsOf(line),
    );
    await until(async () => {
      if (!(await isHandedOver())) return isSettled();
      const task = await server.call("sleep");
      const summary = digest((task.text.match(/(?<=^ {2})#.*/gm) ?? []).map(wordsOf));
      await server.call("sleep", { range: nextCallOf(task)?.given.range, summary });
      return false;
    });
    await server.stop();
    for (let size = 2; size <= texts.length; size *= 2) {
      const right = Array.from({ length: Math.floor(texts.length / size) }, (_, index) =>
        rightSummary(texts, index * size, size),
      );
      expect(linesOf(dir, `TREE/${size}`)).toEqual(right);
    }
  });
  await fc.assert(property, { numRuns });
}
