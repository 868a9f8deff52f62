import fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { edit } from "../../support/damage.js";
import { PICTURE, table } from "../../support/google-doc.js";
import { ERRORS } from "../../support/google-errors.js";
import { HEADING, mirrorOn, savedIn, synced, testGoogle } from "../../support/mirror.js";
import { appendLog, copyOfFixture, facts, logRecord } from "../../support/stores.js";

const SECRET = "Mina's brother owes a lender.";
const withdrawal = (id: number) => `[withdraws #${id}] Withdrawn at the owner's request.`;

test("the Doc opens with the current pins and marks replaced lines, whatever the date", async () => {
  const { doc, sync } = await synced([
    "[pin] Rent is 850.",
    "[pin] [until 2026-02-01] The retainer runs.",
    "[pin] [replaces #0] Rent is 920.",
    "Sold the van (replaced by #0)",
  ]);
  expect(doc.lines()).toEqual([
    HEADING,
    "Pinned now:",
    "* #2 2026-01-05 [pin] [replaces #0] Rent is 920.",
    "* #1 2026-01-05 [pin] [until 2026-02-01] The retainer runs.",
    "All memories:",
    '#3 2026-01-05 Sold the van "(replaced by #0)"',
    "#2 2026-01-05 [pin] [replaces #0] Rent is 920.",
    "#1 2026-01-05 [pin] [until 2026-02-01] The retainer runs.",
    "#0 2026-01-05 [pin] Rent is 850. (replaced by #2)",
  ]);
  vi.spyOn(Date, "now").mockReturnValue(Date.parse("2026-01-06"));
  expect(await sync()).toEqual({ writes: 0, saved: [] });
});

test("correcting a pin is one write of the lines that change, with no read", async () => {
  const { google, dir, sync } = await synced([
    "[pin] Rent is 850.",
    "[pin] No debts.",
    ...facts(50),
  ]);
  appendLog(dir, ["[pin] [replaces #0] Rent is 920."]);
  expect(await sync()).toEqual({ writes: 1, saved: [] });
  expect(google.calls).toHaveLength(1);
  expect(google.calls[0].body.requests.flatMap((edit) => edit.insertText?.text ?? [])).toEqual([
    "* #52 2026-01-05 [pin] [replaces #0] Rent is 920.\n",
    "#52 2026-01-05 [pin] [replaces #0] Rent is 920.\n",
    "#0 2026-01-05 [pin] Rent is 850. (replaced by #52)\n",
  ]);
});

describe("a withdrawn text", () => {
  test("leaves the Doc unsaved, and comes back when it is restored", async () => {
    const { doc, dir, sync } = await synced([`[pin] ${SECRET}`]);
    appendLog(dir, [withdrawal(0)]);
    expect(await sync()).toEqual({ writes: 1, saved: [] });
    expect(doc.lines()).toEqual([
      HEADING,
      `#1 2026-01-05 ${withdrawal(0)}`,
      "#0 2026-01-05 (withdrawn)",
    ]);
    appendLog(dir, ["[restores #0]"]);
    expect(await sync()).toEqual({ writes: 1, saved: [] });
    expect(doc.lines().filter((line) => line.includes(SECRET))).toEqual([
      `* #0 2026-01-05 [pin] ${SECRET}`,
      `#0 2026-01-05 [pin] ${SECRET}`,
    ]);
  });

  test.each<[string, (text: string) => string]>([
    ["edited", (text) => text.replace("owes", "owed")],
    ["joined to the line above", (text) => text.replace("\n#0", "#0")],
    ["broken in two", (text) => text.replace("brother ", "brother\n")],
    ["copied", (text) => `Ask: ${SECRET}\n${text}`],
    ["copied into a table", (text) => text.replace("#0", `${table(SECRET)}#0`)],
    ["beside a picture", (text) => text.replace("lender.", `lender.${PICTURE}`)],
  ])("is in nothing that is saved when its line was %s by hand", async (_name, change) => {
    const { doc, dir, sync } = await synced([SECRET, "Rent is 920."]);
    doc.edit((text) => `${change(text)}Milk`);
    appendLog(dir, [withdrawal(0)]);
    expect((await sync()).problem).toBeUndefined();
    expect(savedIn(dir).join()).toContain("Milk");
    expect(savedIn(dir).join() + doc.tabs["t.0"]).not.toMatch(/Mina|lender/);
  });

  test.each([
    ["erased", logRecord(0, "Erased.")],
    ["damaged", "\0".repeat(320)],
  ])("leaves the Doc unsaved when its record has been %s meanwhile", async (_name, record) => {
    const { doc, dir, sync } = await synced([SECRET]);
    appendLog(dir, [withdrawal(0)]);
    edit(dir, "LOG.txt", (bytes) => record + bytes.slice(320));
    expect(await sync()).toEqual({ writes: 1, saved: [] });
    expect(doc.tabs["t.0"]).not.toContain("lender");
  });
});

test("after any history, the Doc holds just the texts not withdrawn, and nothing was saved", async () => {
  const kind = fc.constantFrom("pin", "replace", "withdraw", "restore");
  const then = fc.constantFrom("sync", "restart", "wait", "lost", ERRORS.internal);
  const steps = fc.array(fc.tuple(kind, fc.nat(), then), { minLength: 6, maxLength: 10 });
  const property = fc.asyncProperty(steps, async (sequence) => {
    const { google, doc, dir, ...first } = await synced(["[pin] secret0."]);
    let { sync } = first;
    const isShown = new Map([[0, true]]);
    for (const [index, [kind, pick, then]] of sequence.entries()) {
      const [id, old] = [index + 1, [...isShown.keys()][pick % isShown.size]];
      const text = {
        pin: `[pin] secret${id}.`,
        replace: `[replaces #${old}] secret${id}.`,
        withdraw: withdrawal(old),
        restore: `[restores #${old}]`,
      }[kind];
      appendLog(dir, [text]);
      isShown.set(text.includes("secret") ? id : old, kind !== "withdraw");
      if (then === "restart") ({ sync } = await mirrorOn(dir, google.env));
      else if (then !== "sync" && then !== "wait") google.failNext("write", then);
      if (then !== "wait") await sync();
    }
    expect((await sync()).problem).toBeUndefined();
    const inDoc = (id: number) => [id, doc.tabs["t.0"].includes(`secret${id}.`)];
    expect([...isShown.keys()].map(inDoc)).toEqual([...isShown]);
    expect(savedIn(dir)).toEqual([]);
  });
  await fc.assert(property, { numRuns: 8 });
});

describe("a Doc that release 0.1.0 wrote", () => {
  async function released() {
    const google = await testGoogle();
    const dir = copyOfFixture("doc-v1");
    google.doc.tabs["t.0"] = fs.readFileSync(join(dir, "doc.txt"), "utf8");
    return { doc: google.doc, ...(await mirrorOn(dir, google.env)) };
  }

  test.each([true, false])("is its own (MIRROR.json kept: %s)", async (isKept) => {
    const { doc, dir, sync } = await released();
    if (!isKept) fs.rmSync(join(dir, "MIRROR.json"));
    appendLog(dir, [withdrawal(1)]);
    expect(await sync()).toEqual({ writes: 1, saved: [] });
    expect(doc.lines()).toEqual([
      expect.stringMatching(/Mirror f9bfa9$/),
      "Pinned now:",
      "* #8 2026-01-09 [pin] [replaces #7] 월세는 매달 25일에 낸다. (first noted 2026-01-08)",
      "* #3 2026-01-04 [replaces #1, #0] [pin] Typed into OptMem, markers out of order.",
      "* #2 2026-01-03 [pin] [replaces #0] Rent is 920,000 KRW a month.",
      "All memories:",
      `#9 2026-01-05 ${withdrawal(1)}`,
      "#8 2026-01-09 [pin] [replaces #7] 월세는 매달 25일에 낸다. (first noted 2026-01-08)",
      "#7 2026-01-08 [pin] 월세는 매달 25일에 낸다. (replaced by #8)",
      "#6 2026-01-07 Hidden <U+202E>text<U+E0041> and <U+E000>, café.",
      '#5 2026-01-06 The old van is sold "(replaced by #3)"',
      "#4 2026-01-05 [until 2026-02-01] The retainer runs.",
      "#3 2026-01-04 [replaces #1, #0] [pin] Typed into OptMem, markers out of order.",
      "#2 2026-01-03 [pin] [replaces #0] Rent is 920,000 KRW a month.",
      "#1 2026-01-02 (withdrawn)",
      "#0 2026-01-01 [pin] Rent is 850,000 KRW a month. (replaced by #3)",
    ]);
  });

  test("has a hand edit taken for one, by that release's checksum", async () => {
    const { doc, dir, sync } = await released();
    doc.edit((text) => text.replace("retainer runs", "retainer ran"));
    expect((await sync()).problem).toBeUndefined();
    expect(savedIn(dir)).toEqual(["#4 2026-01-05 [until 2026-02-01] The retainer ran.\n"]);
  });
});

describe("a Doc with the newer markers", () => {
  const dated = (date: string, text: string) => ({ date, text });

  test("marks a change with its date, and swaps only when the log has reached that day", async () => {
    const { doc, dir, sync } = await synced([
      "[pin] Fee is 1,100.",
      "[pin] [replaces #0] [from 2026-02-01] Fee is 1,165.",
    ]);
    expect(doc.lines()).toEqual([
      HEADING,
      "Pinned now:",
      "* #0 2026-01-05 [pin] Fee is 1,100. (changes 2026-02-01: #1)",
      "Pinned from the [from] date in each line, and not before:",
      "* #1 2026-01-05 [pin] [replaces #0] [from 2026-02-01] Fee is 1,165.",
      "All memories:",
      "#1 2026-01-05 [pin] [replaces #0] [from 2026-02-01] Fee is 1,165.",
      "#0 2026-01-05 [pin] Fee is 1,100. (changes 2026-02-01: #1)",
    ]);
    vi.spyOn(Date, "now").mockReturnValue(Date.parse("2026-01-06"));
    expect(await sync()).toEqual({ writes: 0, saved: [] });
    appendLog(dir, [dated("2026-02-01", "Paid.")]);
    expect(await sync()).toEqual({ writes: 1, saved: [] });
    expect(doc.lines().slice(2)).toEqual([
      "* #1 2026-01-05 [pin] [replaces #0] [from 2026-02-01] Fee is 1,165.",
      "All memories:",
      "#2 2026-02-01 Paid.",
      "#1 2026-01-05 [pin] [replaces #0] [from 2026-02-01] Fee is 1,165.",
      "#0 2026-01-05 [pin] Fee is 1,100. (replaced by #1)",
    ]);
  });

  test("drops a pin that is labelled past, and has it back when the label goes", async () => {
    const { doc, dir, sync } = await synced(["[pin] Sold the van."]);
    appendLog(dir, ["[past] [labels #0]"]);
    expect(await sync()).toEqual({ writes: 1, saved: [] });
    expect(doc.lines()).toEqual([
      HEADING,
      "#1 2026-01-05 [past] [labels #0]",
      "#0 2026-01-05 [pin] Sold the van.",
    ]);
    appendLog(dir, ["[notpast] [labels #0]"]);
    expect(await sync()).toEqual({ writes: 1, saved: [] });
    expect(doc.lines()[2]).toBe("* #0 2026-01-05 [pin] Sold the van.");
  });

  test("marks a line that a label overrules, and knows that line as its own later", async () => {
    const { doc, dir, sync } = await synced([
      "[topic work] Fee is 90.",
      "[topic money] [labels #0]",
    ]);
    expect(doc.lines()[2]).toBe("#0 2026-01-05 [topic work] Fee is 90. (relabelled: topic money)");
    appendLog(dir, ["[topic work] [labels #0]"]);
    expect(await sync()).toEqual({ writes: 1, saved: [] });
    expect(doc.lines()[3]).toBe("#0 2026-01-05 [topic work] Fee is 90.");
  });

  test("brings a fact back, with its pin, when its correction is withdrawn", async () => {
    const { doc, dir, sync } = await synced(["[pin] Rent is 850.", "[pin] [replaces #0] It is 9."]);
    appendLog(dir, [withdrawal(1)]);
    expect(await sync()).toEqual({ writes: 1, saved: [] });
    expect(doc.lines()[2]).toBe("* #0 2026-01-05 [pin] Rent is 850. (correction withdrawn)");
    appendLog(dir, ["[restores #1]"]);
    expect(await sync()).toEqual({ writes: 1, saved: [] });
    expect(doc.lines().at(-1)).toBe("#0 2026-01-05 [pin] Rent is 850. (replaced by #1)");
  });

  test("knows the lines of a release that lacked them, and still saves a typed remark", async () => {
    const { google, doc, dir } = await synced([
      "Sold the van (not yet)",
      "[replaces #0] [from 2026-02-01] Sold it.",
    ]);
    fs.rmSync(join(dir, "MIRROR.json"));
    doc.edit((text) =>
      text.replace(/#0 2.*/, "#0 2026-01-05 Sold the van (not yet) (replaced by #1)"),
    );
    const { sync } = await mirrorOn(dir, google.env);
    expect(await sync()).toEqual({ writes: 1, saved: [] });
    doc.edit((text) => text.replace("Sold it.", "Sold it. (ask Mina)"));
    await sync();
    expect(savedIn(dir).join()).toContain("(ask Mina)");
  });
});
