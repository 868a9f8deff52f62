// Invented memories, two in three English and the rest Korean, the same on every run.
import { blockAt, levelSizes } from "../../src/runtime/store/blocks.js";
import { Store } from "../../src/runtime/store/store.js";
import { appendLog, makeFolder } from "../../test/support/stores.js";

export const RARE_WORD = "zanzibar";
export const COMMON_WORD = "invoice";
const CLIENTS = "Kestrel Juniper Dalbit Tidewater Monsoon Sora Halcyon Orchard Nimbus".split(" ");
const PINS = 18;
/** The topic of each of the sentences in `textOf`. */
const TOPICS = "money housing work work money money work".split(" ");
const WRITTEN_AT_ONCE = 10_000;
const DAY = 86_400_000;

export function textOf(id: number): string {
  const client = CLIENTS[id % CLIENTS.length];
  const amount = 100 + ((id * 7_919) % 900);
  const texts = [
    `${client} paid invoice ${id % 5_000}, ${amount},000 KRW, after a reminder about the due date.`,
    `Rent for the studio is ${amount},000 KRW; the landlord wants to renew the lease in spring.`,
    `${client} 미팅 완료, 견적 ${amount}만원 보냄. 다음 주에 계약서를 검토하기로 했다.`,
    `Delivered round ${id % 7} of the ${client} explainer and booked a day for revisions.`,
    `Savings are ${amount},500 KRW, which leaves a runway of about ${id % 11} months.`,
    `${client}에서 ${amount}만원 입금됐다. 월세와 건강보험료를 내고 남은 돈은 저축했다.`,
    `Sent ${client} a quote of ${amount},000 KRW for a title sequence; waiting to hear back.`,
  ];
  return texts[id % texts.length] ?? "";
}

function dateOf(id: number, count: number, daysLater = 0): string {
  const days = Math.floor((id / count) * 3_650) + daysLater;
  return new Date(Date.UTC(2017, 0, 1) + days * DAY).toISOString().slice(0, 10);
}

/** Every fifth memory is a correction. A tenth of those form one long chain, from which others fork. */
function replacedBy(id: number): number | undefined {
  if (id <= 100 || id % 5 !== 0) return undefined;
  if (id % 50 === 0) return id - 50;
  return id % 500 === 5 ? id - 55 : id - 21;
}

/** Every tenth memory is dated: due, due each year, or beginning later. */
function datesOf(id: number, count: number): string {
  const day = dateOf(id, count, 30 + (id % 300));
  const kinds = { 3: `[until ${day}]`, 13: `[until ${day}] [every year]`, 23: `[from ${day}]` };
  return kinds[(id % 30) as keyof typeof kinds] ?? "";
}

export function memoryOf(id: number, count: number): { date: string; text: string } {
  const date = dateOf(id, count);
  // One in a hundred is withdrawn, and every other one of those is a correction.
  if (id % 100 === 97) {
    return { date, text: `[withdraws #${id - (id % 200 === 97 ? 50 : 52)}] Withdrawn.` };
  }
  const replaced = replacedBy(id);
  const parts = [
    id < PINS && "[pin]",
    replaced !== undefined && `[replaces #${replaced}]`,
    datesOf(id, count),
    `[topic ${TOPICS[id % TOPICS.length]}]`,
    id >= PINS && id % 10 > 5 && "[past]",
    textOf(id),
    id % Math.floor(count / 5) === 33 && `Flew to ${RARE_WORD}.`,
  ];
  return { date, text: parts.filter(Boolean).join(" ") };
}

/** It shares no word with a memory, since a summary that repeats a withdrawn one is refused. */
export function summaryOf(range: string): string {
  return `Block ${range.replace(/\d/g, (digit) => "abcdefghij".charAt(Number(digit)))}: ${"blah ".repeat(36)}end.`;
}

/** Through the store's own writer, because a summary that covers a withdrawn memory counts only with its seal. */
async function writeSummaries(dir: string, count: number): Promise<void> {
  const store = new Store(dir);
  await store.exclusive(async ({ view }) => {
    for (const size of levelSizes(count)) {
      const summaries = Array.from({ length: Math.floor(count / size) }, (_, index) => ({
        text: summaryOf(`${index * size}-${(index + 1) * size - 1}`),
        withdrawn: view.standings.withdrawnChecksum(blockAt(size, index)),
      }));
      await view.files.level(size).append(0, summaries);
    }
  });
  await store.close();
}

/** A store of this many memories with nothing pending. The caller removes it. */
export async function makeStore(count: number): Promise<string> {
  const dir = makeFolder();
  for (let first = 0; first < count; first += WRITTEN_AT_ONCE) {
    const length = Math.min(WRITTEN_AT_ONCE, count - first);
    appendLog(
      dir,
      Array.from({ length }, (_, offset) => memoryOf(first + offset, count)),
    );
  }
  await writeSummaries(dir, count);
  return dir;
}
