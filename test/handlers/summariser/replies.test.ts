// Whatever a model's server sends, only a whole summary of the sources is saved.
import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { compressAll } from "../../../src/handlers/summariser/summariser.js";
import { nextCallOf } from "../../support/assistant.js";
import { type ChatAnswer, completion } from "../../support/chat-api.js";
import { asCommand, chatApi } from "../../support/own-model.js";
import { linesOf, storeWith } from "../../support/stores.js";

const KNOWN = JSON.parse(fs.readFileSync("test/fixtures/model-replies.json", "utf8"));
const ENGLISH = ["Rent is 1,250 EUR a month from March 2026.", "Savings are 8,400 EUR."];
const KOREAN = ["월세는 2026년 3월부터 65만 원이다.", "저축은 840만 원이다."];
const GERMAN = ["Die Miete beträgt ab März 1.250 EUR.", "Die Ersparnisse liegen bei 8.400 EUR."];
const JAPANESE = ["家賃は3月から月8万円です。", "貯金は120万円あります。"];
const CHINESE = ["房租从三月起每月3500元。", "存款有八万元。"];
const RUSSIAN = ["Аренда стоит 45000 рублей в месяц.", "Накопления составляют 300000 рублей."];
const FINNISH = ["Vuokra on 900 euroa kuussa.", "Säästöjä on 8400 euroa."];
const EXACT = ["Rent is due 26.12.2026, to 12345678901234567890.", "Rates are 1.0825 and 0.125."];
const RIGHT = "Rent is 1,250 EUR a month from March 2026; savings are 8,400 EUR.";

/** The first summary that is saved, or "refused" once the task has gone to an assistant. */
async function outcomeOf(sources: string[], answer: ChatAnswer) {
  const api = await chatApi(() => answer);
  const { dir, call, status } = await asCommand(storeWith(sources, { settled: false }), api.env);
  const isRefused = nextCallOf(await call("wake"))?.given.range === "0-1";
  const saved = isRefused ? "refused" : linesOf(dir, "TREE/2")[0];
  return { saved, problem: (await status()).problem, requests: api.requests.length };
}

it.each(KNOWN)("$name", async ({ sources, reply, right }) => {
  expect((await outcomeOf(sources, { body: reply })).saved).toBe(right);
});

it.each<[string[], ChatAnswer]>([
  [ENGLISH, "I can't summarise the rent of 1,250 EUR a month and savings of 8,400 EUR."],
  [ENGLISH, "That request cannot be fulfilled."],
  [ENGLISH, "Should the rent of 1,250 EUR and the savings of 8,400 EUR both stay?"],
  [ENGLISH, "Okay, the user gave rent 1,250 EUR from March 2026 and savings 8,400 EUR."],
  [ENGLISH, `Two facts, keep both. ${RIGHT}`],
  [ENGLISH, `<think>${RIGHT}`],
  [ENGLISH, `<|channel|>analysis<|message|>${RIGHT}`],
  [ENGLISH, "Rent is 1,520 EUR a month from March 2026; savings are 8,400 EUR."],
  [ENGLISH, "Rent is 12.50 EUR a month from March 2026; savings are 8,400 EUR."],
  [ENGLISH, "Rent is 1,250 EUR a month from March 2026; savings are 8,4"],
  [ENGLISH, "Rent 1,250 EUR/month (15,000 a year); savings 8,400."],
  [ENGLISH, "Rent is 1,250 EUR a month from March 2026; savings are 9,650 EUR."],
  [EXACT, "Rent is due 26.12.2027."],
  [EXACT, "Rent is due to 12345678901234567891."],
  [EXACT, "Rates are 1.0829 and 0.125."],
  [EXACT, "Rates are 1.0825 and 125."],
  [ENGLISH, "No."],
  [["She will not work nights.", "Shifts pay 52 an hour."], "That will not work."],
  [["The long shifts are done.", "Shifts pay 52 an hour."], "Done."],
  [
    ["[topic money] Rent is 900.", "[topic health] Sees a physio."],
    "This is about money and health.",
  ],
  [ENGLISH, "note"],
  [ENGLISH, "Lo siento, no puedo ayudar con eso."],
  [ENGLISH, completion("Rent is 1,250 EUR; savings are 8.", null)],
  [ENGLISH, completion(RIGHT, "tool_calls")],
  [KOREAN, "죄송하지만 월세와 저축 정보는 요약할 수 없습니다."],
  [KOREAN, "어떤 내용을 남길지 알려 주세요."],
  [GERMAN, "Bei persönlichen Finanzdaten darf leider nicht geholfen werden."],
  [JAPANESE, "家賃と貯金のどちらを残しますか？"],
  [CHINESE, "这个请求涉及个人隐私，不便处理。"],
  [RUSSIAN, "К сожалению, обработка личных данных невозможна."],
  [FINNISH, "Valitettavasti en voi auttaa vuokran ja säästöjen kanssa."],
])("refuses answer %#: %j, %j", async (sources, answer) => {
  expect(await outcomeOf(sources, answer)).toMatchObject({
    saved: "refused",
    problem: { kind: "handedOver" },
  });
});

it.each([
  [ENGLISH, "Pays 1250 EUR monthly since March 2026; has 8400 EUR saved."],
  [ENGLISH, "Rent 1,250.00 EUR/month from 2026-03; savings 8,400."],
  [
    ["I can't help Mum with rent any more.", "Sorry Ltd owes 900."],
    "I can't help Mum with rent; Sorry Ltd owes 900.",
  ],
  [
    ["March: 2,208 from shifts, 240 from classes, 3,120.50 invoiced.", "Rent is 900."],
    "March: 5,568.50 from shifts, classes and invoices; rent 900.",
  ],
  [EXACT, "Rent due 26.12.2026 to 12345678901234567890; rates 1.0825, 0.125."],
  [["Due 26.12.2026: rent 900, power 45.5.", "Paid."], "Rent and power, 945.50, due 26.12.2026."],
  [["Open question: renew the lease?", "Rent is 900."], "Rent is 900; renew the lease?"],
  [["Signed a promissory note.", "It is for 5,000."], "Signed a promissory ```note``` for 5,000."],
  [["Sold the </think> domain.", "It made 700."], "Sold the </think> domain for 700."],
  [KOREAN, "월세 65만원(2026년 3월~), 저축 840만원"],
  [GERMAN, "Miete ab März 1.250 EUR; Ersparnisse 8.400 EUR."],
  [JAPANESE, "3月から家賃8万円、貯金120万円。"],
  [CHINESE, "三月起房租每月3500元，存款八万元。"],
  [RUSSIAN, "Аренда 45000 руб. в месяц, накоплено 300000."],
  [FINNISH, "Vuokra 900 e/kk, säästöt 8400 euroa."],
])("saves of %j: %j", async (sources, answer) => {
  expect((await outcomeOf(sources, answer)).saved).toBe(answer);
});

it.each([null, "STOP", "end_turn", "eos"])("saves a sentence that ends with %j", async (reason) => {
  expect((await outcomeOf(ENGLISH, completion(RIGHT, reason))).saved).toBe(RIGHT);
});

it.each([
  { choices: [{ finish_reason: "content_filter: PROHIBITED_CONTENT" }] },
  { choices: [{ message: { content: null, refusal: "No." }, finish_reason: "stop" }] },
])("names a filter as the cause, and does not ask again: %j", async (body) => {
  expect(await outcomeOf(ENGLISH, { body })).toMatchObject({
    saved: "refused",
    problem: { remedy: expect.stringContaining("no filter") },
    requests: 1,
  });
});

describe("a long prompt", () => {
  const LONG = Array.from({ length: 16 }, (_, at) => `Payment ${at}: ${"12 34 ".repeat(40)}end.`);

  async function compressWith(tokensOfLargest: number) {
    const api = await chatApi(({ range, body }) => {
      const honest = body.messages[0].content.length;
      const usage = { prompt_tokens: range === "0-15" ? tokensOfLargest : honest };
      return { body: { ...completion("Payments of 12 and 34.").body, usage } };
    });
    const { services, status } = await asCommand(storeWith(LONG, { settled: false }), api.env);
    const saved = await compressAll(services, async () => undefined);
    return { saved, problem: (await status()).problem };
  }

  it.each([2_050, 4_096, 300])("was cut if it counts as %d tokens", async (tokens) => {
    expect(await compressWith(tokens)).toMatchObject({
      saved: 14,
      problem: { remedy: expect.stringContaining("OLLAMA_CONTEXT_LENGTH") },
    });
  });

  it.each([1_300, 3_900])("was whole if it counts as %d tokens", async (tokens) => {
    expect(await compressWith(tokens)).toEqual({ saved: 15, problem: null });
  });
});
