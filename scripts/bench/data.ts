// Invented memories, two in three English and the rest Korean, the same on every run.
import { appendLog, makeFolder, writeTree } from "../../test/support/stores.js";

export const RARE_WORD = "zanzibar";
export const COMMON_WORD = "invoice";
const CLIENTS = "Kestrel Juniper Dalbit Tidewater Monsoon Sora Halcyon Orchard Nimbus".split(" ");
const PINS = 18;
const CORRECTION_EVERY = 50;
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

export function memoryOf(id: number, count: number): { date: string; text: string } {
  const date = new Date(Date.UTC(2016, 0, 1) + Math.floor((id / count) * 3_650) * DAY);
  const pin = id < PINS ? "[pin] " : "";
  const replaces = id > 100 && id % CORRECTION_EVERY === 0 ? `[replaces #${id - 21}] ` : "";
  const rare = id % Math.floor(count / 5) === 33 ? ` Flew to ${RARE_WORD}.` : "";
  return { date: date.toISOString().slice(0, 10), text: pin + replaces + textOf(id) + rare };
}

export function summaryOf(range: string): string {
  const first = Number.parseInt(range, 10);
  return `${textOf(first)} ${textOf(first + 1)}`;
}

/** A store of this many memories with nothing pending. The caller removes it. */
export function makeStore(count: number): string {
  const dir = makeFolder();
  for (let first = 0; first < count; first += WRITTEN_AT_ONCE) {
    const length = Math.min(WRITTEN_AT_ONCE, count - first);
    appendLog(
      dir,
      Array.from({ length }, (_, offset) => memoryOf(first + offset, count)),
    );
  }
  writeTree(dir, count, summaryOf);
  return dir;
}
