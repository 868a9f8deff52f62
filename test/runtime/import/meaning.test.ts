// Files whose meaning lies in their layout. The right results are model-labelled.
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { read } from "../../support/transfer.js";

const samples = JSON.parse(fs.readFileSync("test/fixtures/import-meaning.json", "utf8"));
const json = (value) => JSON.stringify(value, null, 2);

test.each([...samples])("$name", async ({ file, body, args, stored, never = [], keeps = [] }) => {
  const { problems, toStore, read: lines } = await read(file, body, { template: args?.[1] });
  const matching = (pattern) => toStore.filter(({ text }) => new RegExp(pattern).test(text));
  expect(problems).toEqual([]);
  if (stored) expect(lines).toEqual(stored.map((parts) => parts.join(" ")));
  expect(never.flatMap(matching)).toEqual([]);
  expect(keeps.filter((pattern) => matching(pattern).length === 0)).toEqual([]);
});

/** A file's name and content, what it stores, and what is left out within the owner's reach. */
type Sample = [string | undefined, string, string[], string[]?];

// biome-ignore format: one file to a line
const RULES: Record<string, Sample[]> = {
  "a line keeps what it stands under": [
    ["a.txt", "My sister:\nOwes 3,000 EUR.\nLives in Leeds.\n\nI rent a flat.", ["today My sister: Owes 3,000 EUR.", "today My sister: Lives in Leeds.", "today I rent a flat."]],
    ["a.md", "My sister:\nowes 3,000 EUR\nMe:\nowe nothing", ["today My sister: owes 3,000 EUR", "today Me: owe nothing"]],
    ["a.txt", "Things that my sister owes to the bank:\n\n- 3,000 EUR\n\n- A car loan\n\nI owe nothing.", ["today Things that my sister owes to the bank: 3,000 EUR", "today Things that my sister owes to the bank: A car loan", "today I owe nothing."]],
    ["a.txt", "Owed to me\n- Priya: 250\nDebts I owe\n- Tomas: 400", ["today Owed to me: Priya: 250", "today Debts I owe: Tomas: 400"]],
    ["a.txt", "OWED TO ME\nPriya 250\n\nDEBTS\nTomas 400", ["today OWED TO ME: Priya 250", "today DEBTS: Tomas 400"]],
    ["a.txt", "--- Sister ---\nOwes 9.\n== Me ==\nNo debts.", ["today Sister: Owes 9.", "today Me: No debts."]],
    ["a.txt", "I owe:\nTomas: 400\nOwed to me:\nPriya: 250", ["today I owe: Tomas: 400", "today Owed to me: Priya: 250"]],
    ["a.md", "# My sister\n\n- Owes 9", ["today My sister: Owes 9"]],
    ["Jonas.md", "# Jonas\n## Health\n- Has asthma", ["today [topic health] Jonas: Has asthma"]],
    ["a.md", "> [!note] Landlord\n> Wants 900\n\n> [!NOTE]\n> No car", ["today [!note] Landlord: Wants 900", "today No car"]],
    ["a.md", "# Notes on Mum\nOwes 9", ["today Notes on Mum: Owes 9"]],
    [undefined, "Here's what I remember about your sister:\n- Owes 9", ["today your sister: Owes 9"], ["talk around the list: Here's what I remember about your sister:"]],
    ["a.txt", "What does Mum owe?\n- 250 EUR", ["today What does Mum owe?: 250 EUR"]],
    ["a.txt", "Sister\n  Owes 3,000\nBrother\n  Owes 10", ["today Sister: Owes 3,000", "today Brother: Owes 10"]],
    ["a.md", "# Me\n- Owe 5\n# Mum\n## Health\n### Pills\n- Two a day\n## Home\n- Rents", ["today Me: Owe 5", "today [topic health] Mum: Pills: Two a day", "today Mum: Home: Rents"]],
    ["a.md", "Owed to me\n----------\nPriya 250\n\nI owe\n-----\nTomas 400", ["today Owed to me: Priya 250", "today I owe: Tomas 400"]],
    ["a.md", "- Flats\n\t- Alder\n\t\t- Rent 610\n\t- Harbour\n\t\t- Rent 280\n- No car", ["today Flats: Alder: Rent 610", "today Flats: Harbour: Rent 280", "today No car"]],
    ["a.md", "- Sister owes 9\n  id:: 6512\n  - Notes:", ["today Sister owes 9"], ["code or markup: Sister owes 9: id:: 6512", "an unfilled field: Sister owes 9: Notes:"]],
    [undefined, "Your mother\nOwes 12,000.\n\nYour job\nPays weekly.\n\nWant me to forget any?", ["today Your mother: Owes 12,000.", "today Your job: Pays weekly."], ["talk around the list: Want me to forget any?"]],
    ["a.md", "- My sister:\n- Owes 9\n- Me:\n- Owe nothing", ["today My sister: Owes 9", "today Me: Owe nothing"]],
    ["a.md", "**History**\n\n*Lately*\n\nMoved.\n\n*Earlier*\n\nStudied.", ["today History: Lately: Moved.", "today History: Earlier: Studied."]],
    ["a.md", "##\u00A0I owe\n-\u00A0Tomas\n##\u00A0Owed\n-\u00A0Priya", ["today I owe: Tomas", "today Owed: Priya"]],
    ["a.md", "The rent for the flat on Alder Street is 700 EUR a month\nSister owes 9\n\ngas 40\nwater 20", ["today The rent for the flat on Alder Street is 700 EUR a month", "today Sister owes 9", "today gas 40", "today water 20"]],
    ["a.md", "Der Vermieter hat im März schriftlich zugesagt, dass die\nMiete nicht steigt.", ["today Der Vermieter hat im März schriftlich zugesagt, dass die Miete nicht steigt."]],
    ["a.md", "Rent is 900\n\n- No car", ["today Rent is 900", "today No car"]],
    ["a.md", "- Signed the lease.\n  - Rent is 810", ["today Signed the lease.", "today Signed the lease: Rent is 810"]],
    [undefined, "1. Mum\n- Owes 40\n2. Dad\n- Owes 50", ["today Mum: Owes 40", "today Dad: Owes 50"]],
    [undefined, "**💶 Money**\nSavings are 900.\n\n**Old flat**\nRent was 500.", ["today [topic money] Savings are 900.", "today Old flat: Rent was 500."]],
    ["a.txt", "Mum:\n2026-03-04 [pin] Needs a carer.", ["2026-03-04 [pin] Mum: Needs a carer."]],
    ["a.md", "## 내가 빌린 돈\n- 민수: 40만원\n## 빌려준 돈\n- 지아: 25만원", ["today 내가 빌린 돈: 민수: 40만원", "today 빌려준 돈: 지아: 25만원"]],
    ["a.txt", "姐姐：\n欠款三千元。", ["today 姐姐: 欠款三千元。"]],
    ["a.md", "## Owed to me\n| Who | EUR |\n|---|---|\n| Priya | 250 |", ["today Owed to me: Who: Priya; EUR: 250"]],
    ["a.csv", "Name,EUR\nI owe,\nTomas,400\nOwed to me,\nPriya,250", ["today I owe: Name: Tomas; EUR: 400", "today Owed to me: Name: Priya; EUR: 250"]],
    ["a.json", json({ me: { facts: ["Owe 5"] }, sister: { facts: ["Owes 9"] } }), ["today me: Owe 5", "today sister: Owes 9"]],
    ["a.json", json([{ name: "Sister", facts: ["Owes 9"] }]), ["today Sister: Owes 9"]],
    ["a.json", json([{ memory_files: [{ path: "/people/sister.md", content: "- Owes 9", updated_at: "2026-03-04T08:00:00Z" }] }]), ["2026-03-04 sister: Owes 9"]],
    ["a.json", json([{ memory_files: [{ path: "/profile.md", content: "- Owes 9" }] }]), ["today Owes 9"]],
    ["CLAUDE.md", "# CLAUDE.md\n\n## Never\n- Push to main\n\n## Commands\n```bash\n# all tests\nnpm test\n```", ["today Never: Push to main"], ["a heading with nothing under it: Commands", "code or markup: Commands: # all tests", "code or markup: Commands: npm test"]],
  ],
  "a mark that has a meaning keeps it": [
    ["a.md", "## March\n- [x] Paid the rent\n- [ ] Paid the water\n- [-] Sold the car", ["today March: [x] Paid the rent", "today March: Not done: Paid the water", "today March: [-] Sold the car"]],
    ["a.txt", "☐ Paid the water\n☑ Paid the rent", ["today Not done: Paid the water", "today ☑ Paid the rent"]],
    ["a.csv", "Rent 900\n§\nDebt 100", ["today Rent 900", "today Debt 100"]],
    ["a.json", json([{ content: "Paid the water", done: false }]), ["today Paid the water (done: false)"]],
    ["a.json", json({ facts: ["Rent 900", "§", ""] }), ["today Rent 900"]],
    ["a.json", json({ facts: ["[ ] Paid the water"] }), ["today Not done: Paid the water"]],
    ["a.txt", "[] Claimed the refund\n- Saved 5", ["today Not done: Claimed the refund", "today Saved 5"]],
    ["a.md", "- [ ] Move\n  - Deposit 900", ["today Not done: Move: Deposit 900"]],
    ["a.md", "- ~~Rent is 800~~\n- Rent is ~~800~~ 900", ["today Rent is ~~800~~ 900"], ["crossed out: ~~Rent is 800~~"]],
    ["a.txt", "Mum:\nOwes 5\n* * *\nRent 900\n§\n•\n🙂\nDebt 100", ["today Mum: Owes 5", "today Rent 900", "today Debt 100"]],
  ],
  "a row keeps its cells": [
    ["a.csv", "Date,Client,Amount,Note\n2026-03-04,Plover,600,paid late\n2026-03-05,Wren,900,", ["2026-03-04 paid late (Client: Plover; Amount: 600)", "2026-03-05 Client: Wren; Amount: 900"]],
    ["a.csv", "날짜,내용\n,빚 없음\n,월세 90\n2026-03-04,연봉 4000", ["today 빚 없음", "today 월세 90", "2026-03-04 연봉 4000"]],
    ["a.csv", "날짜,내용,비고\n2026-03-04,월세 90,\n2026-03-05,연봉 4000,세전", ["2026-03-04 월세 90", "2026-03-05 연봉 4000 (비고: 세전)"]],
    ["a.csv", "Päivä;Asia;Summa\n;Vuokra;900,50\n25.03.2026;Palkka;3 000,00", ["today Asia: Vuokra; Summa: 900,50", "2026-03-25 Asia: Palkka; Summa: 3 000,00"]],
    ["a.csv", "Konto;Giro\nZeitraum;01.03.2026\n\nBuchungstag;Empfänger;Betrag\n04.03.2026;Stadtwerke;-60,00\n25.03.2026;Vermieter;-900,00", ["2026-03-04 Empfänger: Stadtwerke; Betrag: -60,00", "2026-03-25 Empfänger: Vermieter; Betrag: -900,00"], ["a title: Konto Giro", "a title: Zeitraum 01.03.2026"]],
    ["a.csv", "Invoice,Issued,Due,Status\nINV-1,2026-03-04,2026-04-04,Unpaid", ["2026-03-04 Invoice: INV-1; Issued: 2026-03-04; Due: 2026-04-04; Status: Unpaid"]],
    ["a.csv", "Päivä,Asia,Huom\n,Ei velkoja,\n2026-03-04,Vuokra,", ["today Asia: Ei velkoja", "2026-03-04 Asia: Vuokra"]],
    ["a.csv", "Field,Value\nSigned,2026-03-04\nRent,900", ["today Field: Signed; Value: 2026-03-04", "today Field: Rent; Value: 900"]],
    ["a.csv", "Päivä,Asia,Maksettu\n,Gas,2026-03-09\nunknown,Vesi,\n2026-03-04,Vuokra,", ["today Asia: Gas; Maksettu: 2026-03-09", "today Asia: Vesi", "2026-03-04 Asia: Vuokra"]],
    ["a.csv", "Name,Geburtstag\nLena,1990-04-02", ["today Name: Lena; Geburtstag: 1990-04-02"]],
    ["a.json", json([{ text: "Gym, 40 a month", status: "cancelled" }]), ["today Gym, 40 a month (status: cancelled)"]],
    ["a.csv", "Rent,700 EUR\nGas,40 EUR", ["today Rent,700 EUR", "today Gas,40 EUR"]],
    ["a.csv", "항목,1월,2월\n월세,90,95", ["today 항목: 월세; 1월: 90; 2월: 95"]],
    ["a.csv", "My sister:\nOwes 9\n\n[ ] Paid the water", ["today My sister: Owes 9", "today Not done: Paid the water"]],
    ["a.csv", "Fact\n**Rent 700**\nGas 40", ["today Rent 700", "today Gas 40"]],
    ["a.csv", "Fact\nRent 700\tmonthly\nGas 40", ["today Rent 700 monthly", "today Gas 40"]],
    ["a.csv", "Item,2025,2026\nRent,900,950", ["today Item: Rent; 2025: 900; 2026: 950"]],
    ["a.csv", "Text,Topic\nRent is 900,Housing\nHas a cat,Pets", ["today [topic housing] Rent is 900", "today Has a cat (Topic: Pets)"]],
    ["a.csv", "Rent is 900\nNo debts\n", ["today Rent is 900", "today No debts"]],
    ["a.csv", 'Lives in Leeds, UK\nSaves 1,200 a month\n"Likes tea, not coffee"', ["today Lives in Leeds, UK", "today Saves 1,200 a month", "today Likes tea, not coffee"]],
    ["a.csv", "2026-03-04,Plover,600\n,Wren,900", ["today Wren; 900", "2026-03-04 Plover; 600"]],
    ["a.md", "|#|Who|EUR|\n|-|-|-|\n|1|Mum|5|\n| | | |\n|2|Dad|6|\n\n|#|Fact|\n|-|-|\n|1|No car|", ["today Who: Mum; EUR: 5", "today Who: Dad; EUR: 6", "today No car"]],
    [undefined, "Who\tOwes\nPriya\t250", ["today Who: Priya; Owes: 250"]],
    ["a.json", json([{ date: "2026-03-04", client: "Plover", amount: 600, note: "late" }]), ["2026-03-04 late (client: Plover; amount: 600)"]],
    ["a.json", json({ results: [{ id: "a-1", memory: "Owes 9", hash: "f00", person: "Sister", score: 0.4, metadata: null }] }), ["today Owes 9 (person: Sister)"]],
  ],
  "what its source does not hold as a fact is left out, and named": [
    ["a.json", json([{ memory: "Rent 800", isForgotten: true }, { memory: "Rent 900", isForgotten: false }, { fact: "Has a car", invalid_at: "2026-01-01T00:00:00Z" }]), ["today Rent 900"], ["switched off or deleted: Rent 800", "switched off or deleted: Has a car"]],
    ["a.csv", "text,Active\nGym 40,FALSE\nRent 900,TRUE", ["today Rent 900"], ["switched off or deleted: Gym 40"]],
    ["a.csv", "Date,Payee,EUR\n2026-03-04,Total,60\nTotal for March,,60\n,,60", ["2026-03-04 Payee: Total; EUR: 60"], ["a total: Date: Total for March; EUR: 60", "a total: EUR: 60"]],
    ["a.md", "| Item | EUR |\n|--|--|\n| Rent | 900 |\n| **합계** | 900 |", ["today Item: Rent; EUR: 900"], ["a total: Item: 합계; EUR: 900"]],
    ["a.md", "- Rent: 900\n- **Total:** 900 EUR\n- Total debt is 5", ["today Rent: 900", "today Total debt is 5"], ["a total: Total: 900 EUR"]],
    ["a.csv", "Item,EUR\nRent,700\nTotal expenses,700", ["today Item: Rent; EUR: 700"], ["a total: Item: Total expenses; EUR: 700"]],
    ["a.csv", "Item,EUR\nRent,700\n,700", ["today Item: Rent; EUR: 700"], ["a total: EUR: 700"]],
    ["a.csv", "Invoice,Date,EUR\n1001,2026-03-04,50\n1002,,70", ["2026-03-04 Invoice: 1001; EUR: 50"], ["a total: Invoice: 1002; EUR: 70"]],
    ["a.csv", "Pozycja,Kwota\nCzynsz,2000\nRazem,2000", ["today Pozycja: Czynsz; Kwota: 2000"], ["a total: Pozycja: Razem; Kwota: 2000"]],
    ["a.txt", "房租：500元\n总计：500元", ["today 房租：500元"], ["a total: 总计：500元"]],
    ["a.json", json([{ text: "Smokes", isRemoved: true }, { text: "Swims", status: "off" }]), [], ["switched off or deleted: Smokes", "off: Swims"]],
    ["a.csv", "Field,Value\nBank,TBD\nSecond job,n/a", [], ["an unfilled row: Field: Bank; Value: TBD", "an unfilled row: Field: Second job; Value: n/a"]],
    ["a.txt", "Name: Ana\nEmployer:\nSavings: 4,000\nBank:\nJob:\n\nRent: 700", ["today Name: Ana", "today Savings: 4,000", "today Rent: 700"], ["an unfilled field: Employer:", "an unfilled field: Bank:", "an unfilled field: Job:"]],
    ["a.md", "<aside>\nRent is 900.\n</aside>\n\n![Flat](flat.png)", ["today Rent is 900."], ["code or markup: <aside>", "code or markup: </aside>", "code or markup: ![Flat](flat.png)"]],
    ["a.md", "- Paid\n  :LOGBOOK:\n  CLOCK: [2026-03-02 Mon]\n  :END:", ["today Paid"], ["code or markup: Paid: :LOGBOOK:", "code or markup: Paid: CLOCK: [2026-03-02 Mon]", "code or markup: Paid: :END:"]],
    ["a.json", json([{ payload: { text: "Smokes" }, deleted: true }]), [], ["switched off or deleted: Smokes"]],
    ["a.md", "- Visa: (not set)\n- Rent: 700", ["today Rent: 700"], ["an unfilled field: Visa: (not set)"]],
    ["a.csv", "Date,Client,EUR\n2026-03-04,Wren,60\n2026-03-31,Total,60", ["2026-03-04 Client: Wren; EUR: 60"], ["a total: Client: Total; EUR: 60"]],
    ["a.csv", "text,Enabled\nGym 40,off\nRent 900,on", ["today Rent 900"], ["switched off or deleted: Gym 40"]],
    ["a.json", json([{ memory: "Rent 800", state: "expired" }, { memory: "Rent 900", forgetAfter: "2026-02-01" }]), ["today Rent 800 (state: expired)", "today [until 2026-02-01] Rent 900"]],
    ["a.txt", ": 900 EUR", ["today : 900 EUR"]],
    ["a.txt", "Miete 700\nSumme 700 EUR", ["today Miete 700"], ["a total: Summe 700 EUR"]],
    ["a.csv", "Name,Tags\nNo debts at all,\nHas a cat,pets", ["today Name: No debts at all", "today Name: Has a cat; Tags: pets"]],
    ["a.csv", "Field,Value\nRent,640\nEmployer,", ["today Field: Rent; Value: 640"], ["an unfilled row: Field: Employer"]],
    ["a.md", "**Name:**\n**Rent:** 640\n**Job:** [your job]\n**Debts:** (none)\n**Landlord:** [[Jane]]", ["today Rent: 640", "today Debts: (none)", "today Landlord: [[Jane]]"], ["an unfilled field: Name:", "an unfilled field: Job: [your job]"]],
  ],
  "dates mean what they meant": [
    ["journals/2026_03_14.md", "- Met the landlord\n  collapsed:: true\n\t- rent:: 810\n- TODO Pay the deposit", ["2026-03-14 Met the landlord: rent:: 810", "2026-03-14 TODO Pay the deposit"], ["code or markup: Met the landlord: collapsed:: true"]],
    ["a.md", '+++\ndate = "2026-03-14"\n+++\n- Signed.', ["2026-03-14 Signed."]],
    ["a.md", "---\ncreated: 2026-01-05\n---\n- Signed.", ["2026-01-05 Signed."]],
    ["a.md", "---\ncreated: 2026-01-05\n---\n- 2026-03-04: Rent is 900.", ["2026-03-04 Rent is 900."], ["front matter: created: 2026-01-05"]],
    ["a.md", "## 2026年4月1日(水)\n- 貯金は150万円\n## 2026. 4. 2.(목)\n- 월세 90", ["2026-04-01 貯金は150万円", "2026-04-02 월세 90"]],
    ["a.jsonl", '{"key":"k","value":{"content":"Rent 900"},"created_at":"2026-04-02T12:00:00Z"}', ["2026-04-02 Rent 900"]],
    ["a.json", json({ "2026-04-02": { text: "Rent 900" } }), ["2026-04-02 Rent 900"]],
    ["Journal 2026-03-14.md", "- Signed.", ["2026-03-14 Signed."]],
    ["memories-2026-03-14.md", "- Signed.", ["today Signed."]],
    ["a.md", "- 2026-03-02..2026-03-09: Leave\n- 2026-04-01 au 2026-04-20 : Congé", ["2026-03-02 [until 2026-03-09] Leave", "2026-04-01 [until 2026-04-20] Congé"]],
    [undefined, "[2026-03-04] Salary is 4,000.\n[unknown] Earns 3,000.", ["today Earns 3,000.", "2026-03-04 Salary is 4,000."]],
    [undefined, "[2026-03-04] Lives in Oslo.\n[unknown] Home: Bergen.\n[2026-03-05] No car.", ["today Home: Bergen.", "2026-03-04 Lives in Oslo.", "2026-03-05 No car."]],
    [undefined, "[2026-03-04] Pay is 4,000.\n[unknown] Pay is 3,000.", ["today Pay is 3,000.", "2026-03-04 Pay is 4,000."]],
    ["Daily.md", '---\ndate: "2026-03-14"\ntags: [daily]\n---\n# Saturday\n- Rent is 810.', ["2026-03-14 Rent is 810."], ["front matter: tags: [daily]"]],
    ["2026-03-14 Saturday.md", "# Saturday, March 14, 2026\n- 30 April 2026: Deposit is due.", ["2026-03-14 [until 2026-04-30] 30 April 2026: Deposit is due."]],
    ["a.txt", "4 March 2026: Signed.\n30 June 2027: Lease ends.", ["2026-03-04 Signed.", "today [until 2027-06-30] 30 June 2027: Lease ends."]],
    ["a.csv", "Date,Text\n2027-01-15,Tax is due\n2027-02-01 → 2027-05-31,Museum job", ["today [until 2027-01-15] 2027-01-15: Tax is due", "today [until 2027-05-31] [from 2027-02-01] Museum job"]],
    ["a.txt", "2026-03-02 to 2026-05-29: Museum job\n- 2 March 2026 – 9 March 2026: Leave", ["2026-03-02 [until 2026-05-29] Museum job", "2026-03-02 [until 2026-03-09] Leave"]],
    ["a.json", json([{ content: "Rent 900", valid_to: "2026-02-01" }, { content: "Job", end_date: "2026-05-01" }]), ["today [until 2026-02-01] Rent 900", "today Job (end_date: 2026-05-01)"]],
    ["a.md", "## 2026-03-04 Call with Mum\n- Owes 40", ["2026-03-04 Call with Mum: Owes 40"]],
    [undefined, "[2026-03-04] Rent is 900.\n[unknown] Rent is 700.", ["today Rent is 700.", "2026-03-04 Rent is 900."]],
  ],
  "when unsure, it is shown": [
    ["a.md", "- Rent is 900.\n\n**No debts at all**", ["today Rent is 900.", "today No debts at all"]],
    ["a.md", "**No debts at all**\n\n**Savings**\n- 900 EUR", ["today No debts at all", "today Savings: 900 EUR"]],
    ["a.txt", "Rent is 900.\n**No debts at all**\nSavings are 5.", ["today Rent is 900.", "today No debts at all", "today Savings are 5."]],
    ["a.md", "**My sister**\n- Owes 9\n\n**No debts at all**", ["today My sister: Owes 9", "today No debts at all"]],
    [undefined, "Here you go:\n\nCopy code\n[2026-03-04] Rent is 900.", ["2026-03-04 Rent is 900."], ["talk around the list: Here you go:", "a title: Copy code"]],
    ["a.md", "## No debts at all\n## Car\n- Sold", ["today Car: Sold"], ["a heading with nothing under it: No debts at all"]],
    [undefined, "Sure! Here’s what I remember:\n\n- Rent is 900.\n\nI have no debts.", ["today Rent is 900."], ["talk around the list: Sure! Here’s what I remember:", "talk around the list: I have no debts."]],
  ],
};

describe.each(Object.entries(RULES))("%s", (_, files) => {
  test.each(files)("%s of %j", async (name, content, stored, left = []) => {
    const result = await read(name, content);
    expect([result.problems, result.read, result.left]).toEqual([[], stored, left]);
  });
});

test.each(["Memory", "📝 My notes", "USER.md - About me"])(
  "the title %j is left out, and named",
  async (title) => {
    expect(await read("a.md", `# ${title}\n- Owes 9`)).toMatchObject({
      read: ["today Owes 9"],
      warnings: [{ message: `left out as a title: "${title}"` }],
    });
  },
);

test("a first cell that may have been merged with the one above is pointed out", async () => {
  const { warnings } = await read("a.csv", "Person,Debt,EUR\nSister,Car,300\n,Phone,50");
  expect(warnings).toMatchObject([{ line: 3, message: expect.stringContaining("first cell") }]);
});

test("a row that leaves a hole in the template is left out, unless the hole is its note", async () => {
  const ledger = "Client,Amount,Notes\nHeron,600,\nWren,,soon";
  expect(await read("a.csv", ledger, { template: "{Client} paid {Amount} {Notes}" })).toMatchObject(
    {
      read: ["today Heron paid 600"],
      left: ["an unfilled row: Wren paid soon"],
    },
  );
});
