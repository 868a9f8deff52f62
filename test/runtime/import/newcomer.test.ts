// Files as a new owner brings them. The right results are model-labelled, from the manual alone.
import { expect, test } from "vitest";
import { read } from "../../support/transfer.js";

const [RENT, DEBT] = ["2026-03-04 Rent is 900.", "2026-03-25 Debt is 100."];
const BOTH = [RENT, DEBT];
const UNDATED = ["today Rent is 900.", "today Debt is 100."];
const json = (value) => JSON.stringify(value, null, 2);

// biome-ignore format: one file to a line
const FILES = [
  // Assistants' answers
  ["a.txt", "Sure! Here's what I remember about you:\n\n1. [2026-03-04]. Rent is 900.\n2. [2026-03-25]. Debt is 100.\n\nLet me know if you'd like me to change anything.", BOTH],
  ["a.txt", "Here is all that I have:\n\n[2026-03-04] - Rent is 900.\n[2026-03-25] - Debt is 100.\n\nThat is all.\nAnything else?", BOTH],
  ["a.txt", "Here is all that I have:\n\n- Rent is 900.\n\nDebt is 100.", UNDATED],
  ["a.txt", "Housing:\n- Rent is 900.\n\nI live alone.", ["today [topic housing] Rent is 900.", "today I live alone."]],
  ["a.txt", "Here is what I know:\n\n```\n[2026-03-04] Rent is 900.\n```\n\nAnd your debts:\n\n```\n[2026-03-25] Debt is 100.\n```\n\nThat is the complete set.", [RENT, "2026-03-25 And your debts: Debt is 100."]],
  ["a.txt", "Here you go.\n\n```\nRent is 900.\nDebt is 100.\n```\n\nThat is all.\n\nAnything else?", UNDATED],
  ["a.txt", "```\n[2026-03-04] Rent is 900.\n[2026-03-25] Debt is 100.\n```\nNotes:\n- I left out health.\n- Dates are when I learned it.\n- Nothing else is stored.", BOTH],
  ["a.txt", "```markdown\n## 1. Instructions\n\n## 2. Identity\n[2026-03-04] - Rent is 900.\n\n## 3. Career\n[2026-03-25] - Debt is 100.\n", ["2026-03-04 Identity: Rent is 900.", "2026-03-25 Career: Debt is 100."]],
  ["a.txt", "Housing:\n[2026-03-04] Rent is 900.\n\nDebts:\n[2026-03-25] Debt is 100.", ["2026-03-04 [topic housing] Rent is 900.", "2026-03-25 Debts: Debt is 100."]],
  ["a.txt", "### 🏠 Housing\n* **Rent:** 900 EUR\n* *Lease* ends in June\n", ["today [topic housing] Rent: 900 EUR", "today [topic housing] *Lease* ends in June"]],
  ["a.txt", "1. **Housing**\n   - Rent is 900.\n2. **Debts**\n   - Debt is 100.", ["today [topic housing] Rent is 900.", "today Debts: Debt is 100."]],
  ["a.txt", "**1. Housing**\n- Rent is 900.\n\n**2. Debts**\n- Debt is 100.", ["today [topic housing] Rent is 900.", "today Debts: Debt is 100."]],
  ["a.txt", "- **[unknown]** Rent is 900.\n- [Unknown date] — Debt is 100.", UNDATED],
  ["a.txt", "[2026-03] - Rent is 900.\n[2026-03-25] - Debt is 100.", ["today [2026-03] - Rent is 900.", DEBT]],
  ["a.txt", "[2026-03-04] – Rent is 900.\n[2026-03-25]—Debt is 100.", BOTH],
  ["a.txt", "- Rent is 900. (2026-03-04)\n- Debt is 100.", ["today Rent is 900. (2026-03-04)", UNDATED[1]]],
  ["a.txt", "Rent is 900.\n\nDebt is 100.\n", UNDATED],
  ["a.txt", "\\[2026-03-04\\] Rent is 900.\n\\[2026-03-25\\] Debt is 100.", BOTH],
  ["a.md", "| # | Date | Memory |\n|---|---|---|\n| 1 | March 4, 2026 | Rent is 900. |\n| 2 | March 25, 2026 | Debt is 100. |", BOTH],
  ["a.md", "| Date | Memory |\n|---|---|\n| unknown | Rent is 900. |\n| — | Debt is 100. |", UNDATED],
  ["a.txt", "Of course. Here is the list:\nRent is 900.\nDebt is 100.", UNDATED],
  // What only looks like a list mark
  ["a.txt", "Checked the account.\n- 500 overdraft\nDebt is 100.", ["today Checked the account.", "today - 500 overdraft", UNDATED[1]]],
  ["a.txt", "1986. A good year\nDebt is 100.", ["today 1986. A good year", UNDATED[1]]],
  ["a.md", "- 1986. A good year\n- 500 saved", ["today 1986. A good year", "today 500 saved"]],
  ["a.txt", "- - 500 overdraft\n- + 200 refund", ["today - 500 overdraft", "today + 200 refund"]],
  ["a.txt", "- # of children is 2\n- Debt is 100.", ["today # of children is 2", UNDATED[1]]],
  ["a.md", "- > 5,000 saved\n- Debt is 100.", ["today > 5,000 saved", UNDATED[1]]],
  ["a.txt", "1. Rent is 900.\n2. March 2026: a raise.", [UNDATED[0], "today March 2026: a raise."]],
  ["a.txt", "1986. A good year\n1987. A bad one", ["today 1986. A good year", "today 1987. A bad one"]],
  ["a.txt", "Savings:\n- 5 months of rent", ["today Savings: 5 months of rent"]],
  ["a.txt", "- 900 for rent\n- 100 for debt", ["today 900 for rent", "today 100 for debt"]],
  ["a.txt", "1. Rent is 900.\n7. Debt is 100.", UNDATED],
  ["a.md", "- ## Housing\n  - Rent is 900.", ["today [topic housing] Rent is 900."]],
  ["a.txt", "2026-03-03 - 2026-03-09 leave:\n2026-03-04 Rent is 900.", ["2026-03-03 [until 2026-03-09] leave:", RENT]],
  ["a.txt", "Rent is 900.\n- 500 overdraft\n+ 200 refund", [UNDATED[0], "today - 500 overdraft", "today + 200 refund"]],
  ["a.txt", "• 500 saved", ["today 500 saved"]],
  // Notes
  ["a.md", "- Lives alone\n- **Never lend to Kim**\n- Has a cat", ["today Lives alone", "today Never lend to Kim", "today Has a cat"]],
  ["a.md", "Rent 900\nDebt 100\n**Cat:** none", ["today Rent 900", "today Debt 100", "today Cat: none"]],
  ["a.md", "## May 5, 2025 was the last raise\n- Rent is 900.", ["today May 5, 2025 was the last raise: Rent is 900."]],
  ["a.md", "# Money\n\n## March 4, 2026\n\nRent is 900.\n\n## March 25, 2026\n\n- Debt is 100.\n", ["2026-03-04 [topic money] Rent is 900.", "2026-03-25 [topic money] Debt is 100."]],
  ["a.txt", "2026-03-04\nRent is 900.\n\n2026-03-25\nDebt is 100.\n", BOTH],
  ["a.md", "## [2026-03-04]\n- Rent is 900.\n## 2026-03-25 (Wed)\n- Debt is 100.", BOTH],
  ["a.md", "- [[2026-03-04]] Rent is 900.\n- [[2026-03-25]]: Debt is 100.", BOTH],
  ["a.md", "- [x] Pay the deposit\n- [ ] Ask for a raise", ["today [x] Pay the deposit", "today Not done: Ask for a raise"]],
  ["a.md", "<!--\nA template\n-->\n- Rent is 900.\n- Debt is 100.", UNDATED],
  ["a.md", "Money\n-----\n\n- Rent is 900.\n- Debt is 100.", ["today [topic money] Rent is 900.", "today [topic money] Debt is 100."]],
  ["a.md", "- Rent is\n  900.\n- Debt is 100.", UNDATED],
  // Other languages and odd dates
  ["a.txt", "Hier ist die Liste:\n- 04.03.2026: Miete ist 900.\n- 25.03.2026: Schulden sind 100.", ["2026-03-04 Miete ist 900.", "2026-03-25 Schulden sind 100."]],
  ["a.txt", "以下是我记得的内容：\n- 2026年3月4日：房租是900。\n- 【2026-03-25】欠款100。", ["2026-03-04 房租是900。", "2026-03-25 欠款100。"]],
  ["a.txt", "・家賃は9万円。\n・借金はない。", ["today 家賃は9万円。", "today 借金はない。"]],
  ["a.txt", "2026년 3월 4일에 월세가 올랐다.\n빚은 없다.", ["today 2026년 3월 4일에 월세가 올랐다.", "today 빚은 없다."]],
  ["a.txt", "4 mars 2026 : le loyer est de 900.", ["2026-03-04 le loyer est de 900."]],
  ["a.txt", "- 4 de marzo de 2026: Alquiler de 900.\n- 5 pisos 2026: visitar", ["today 5 pisos 2026: visitar", "2026-03-04 Alquiler de 900."]],
  ["a.txt", "4. März 2026: Miete ist 900.\n25. März 2026: Schulden sind 100.", ["2026-03-04 Miete ist 900.", "2026-03-25 Schulden sind 100."]],
  ["a.txt", "Wed, 4 Mar 2026 - Rent is 900.\nMarch 25th, 2026: Debt is 100.", BOTH],
  ["a.txt", "March 4, 2026, Rent is 900.\nMarch 25, 2026, Debt is 100.", BOTH],
  ["a.txt", "March 4, 2026 saw the rent rise.\nMarch 25, 2026 Debt is 100.", ["today March 4, 2026 saw the rent rise.", "today March 25, 2026 Debt is 100."]],
  ["a.txt", "2026-03-04 | Rent is 900.\n2026-03-25 | Debt is 100.", BOTH],
  ["a.txt", "2026-03-04,Rent is 900.\n2026-03-25,Debt is 100.", BOTH],
  ["a.txt", "2026-03-04T09:00:00Z Rent is 900.\n2026-03-25T09:00:00+01:00 Debt is 100.", BOTH],
  ["a.txt", "2026-03-04 -> Rent is 900.\n2026-03-25 -> Debt is 100.", BOTH],
  ["a.txt", "2026-03-04 -- Rent is 900.\n2026-03-25 -- Debt is 100.", BOTH],
  ["a.txt", "2026-03-04 10:30 is the new start.\n2026-03-25 9am suits me.", ["2026-03-04 10:30 is the new start.", "2026-03-25 9am suits me."]],
  // Other memories
  ["a.json", json({ memories: [{ id: 7, content: "Rent is 900.", metadata: { created_at: "2026-03-04T09:00:00Z" } }] }), [RENT]],
  ["a.json", json([{ memory: "Rent is 900.", updated_at: "2026-03-25T10:00:00Z", created_at: "2026-03-04 10:00:00.123456+00" }]), [RENT]],
  ["a.json", json([{ content: "Rent is 900.", create_time: 1772625600.5 }]), [RENT]],
  ["a.json", json([{ content: "Rent is 900.", updated_at: 1772625600 }]), [RENT]],
  ["a.json", json([{ content: "Rent is 900.", expires_at: "2026-05-01" }, { content: "Debt is 100.", date: "unknown" }]), ["today [until 2026-05-01] Rent is 900.", UNDATED[1]]],
  ["a.json", json({ facts: [{ fact: "Rent is 900.", valid_at: "2026-03-04T00:00:00Z", invalid_at: null }] }), [RENT]],
  ["a.json", json({ note: "Exported by an app", memories: [{ text: "Rent is 900.", date: "2026-03-04" }] }), [RENT]],
  ["a.json", json([{ text: "Rent is 900.", deleted_at: 1772625600 }, { text: "Debt is 100.", deleted_at: null }]), [UNDATED[1]]],
  ["a.json", json([{ text: "Rent is 900.", createdAt: { $date: "2026-03-04T09:00:00Z" } }]), [RENT]],
  ["a.json", json(["[2026-03-04] Rent is 900.", "2026-03-25 Debt is 100."]), BOTH],
  ["a.jsonl", '{"content":"Rent is 950.","created_at":"2026-03-04T18:00:00Z","id":1}\n{"content":"Rent is 900.","created_at":"2026-03-04T09:00:00Z","id":2}', ["2026-03-04 Rent is 950.", RENT]],
  // Spreadsheets
  ["a.csv", 'Date;Note;Tag\r\n04.03.2026;"Rent is 900.";home\r\n25.03.2026;Debt is 100.;\r\n;;\r\n', [`${RENT} (Tag: home)`, DEBT]],
  ["a.csv", "Timestamp,Memory\n3/4/2026 9:05:12,Rent is 900.\n3/25/2026 18:00:00,Debt is 100.", BOTH],
  ["a.csv", 'Name,Created time,Text\nx,"March 4, 2026 9:05 AM (GMT+1)",Rent is 900.', [`${RENT} (Name: x)`]],
  ["a.csv", "date,text\nN/A,Rent is 900.\n[unknown],Debt is 100.", UNDATED],
  ["a.csv", "Text,Due date\nRent is 900.,2026-05-01", ["today Rent is 900. (Due date: 2026-05-01)"]],
  ["a.csv", "날짜,내용\n2026. 3. 4,월세 90\n2026. 3. 25,빚 10", ["2026-03-04 월세 90", "2026-03-25 빚 10"]],
  [undefined, "Date\tText\n4-Mar-26\tRent is 900.\n25-Mar-26\tDebt is 100.\n", BOTH],
] as const;

test.each(FILES)("%s of %j", async (name, content, expected) => {
  const { problems, read: lines } = await read(name, content);
  expect({ problems, lines }).toEqual({ problems: [], lines: expected });
});

test("a template fills from a pasted Markdown table", async () => {
  const table = "| Date | Client |\n|:--|--|\n| 2026-03-04 | Heron |";
  const { read: lines } = await read(undefined, table, { template: "{Client} paid" });
  expect(lines).toEqual(["2026-03-04 Heron paid"]);
});

test("the punctuation around a date is scaffolding, so it is shown first", async () => {
  expect((await read("a.txt", "[2026-03-04] - Rent is 900.")).isReshaped).toBe(true);
  expect((await read("a.txt", RENT)).isReshaped).toBe(false);
});
