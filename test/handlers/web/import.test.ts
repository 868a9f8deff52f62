import fs from "node:fs";
import { expect, test } from "vitest";
import { LISTING_PROMPT } from "../../../schema/import.js";
import { formsOf, ownerOf, textsOf } from "../../support/owner.js";
import { storeWith, tempFolder } from "../../support/stores.js";

const SAVE = "Save the ticked lines";

/** The preview's form, as sent with these lines unticked or ticked against its advice. */
function saveForm(page, ...flipped: string[]) {
  const [{ action, fields }] = formsOf(page, SAVE);
  const boxes = [...page.body.matchAll(/name="ticked" value="(.*?)"( checked)?>.*?"auto">(.*?)</g)];
  const ticked = boxes.filter(([, , checked, text]) => !!checked !== flipped.includes(text));
  return { action, fields: { ...fields, ticked: ticked.map(([, key]) => key).join() } };
}

async function importer(dir = tempFolder()) {
  const owner = await ownerOf(dir);
  const show = (fields) => owner.submit({ action: "/import", fields });
  return { ...owner, dir, show };
}

test("only the ticked lines are saved, and only once however the form is sent again", async () => {
  const { dir, show, submit } = await importer();
  const page = await show({ text: "# Notes\r\n- Rent <b>900</b>\r\n- Likes tea\r\n- Debt 100" });
  expect(page.words).toMatch(/3 memories to import.*Rent &lt;b&gt;900.*left out as a title/);
  expect(fs.existsSync(`${dir}/LOG.txt`)).toBe(false);
  const form = saveForm(page, "Likes tea");
  const answers = await Promise.all(["a", "a", "b"].map((id) => submit(form, { form_id: id })));
  expect(answers.map(({ status }) => status)).toEqual([200, 200, 200]);
  expect((await submit(form, { form_id: "c" })).words).toContain("stored already");
  expect(textsOf(dir)).toEqual(["Rent <b>900</b>", "Debt 100"]);
});

test("likely chatter is offered unticked, and is saved if it is ticked", async () => {
  const { dir, show, submit } = await importer();
  const page = await show({ text: "Sure!\n\n- Rent 900\n\nI have no debts." });
  expect(page.words).toMatch(/1 memory to import.*unless you tick them.*Sure!.*I have no debts/);
  await submit(saveForm(page, "I have no debts."));
  expect(textsOf(dir)).toEqual(["Rent 900", "I have no debts."]);
});

test("with no line ticked, it says so and shows the lines again", async () => {
  const { show, submit } = await importer(storeWith(["Debt 100"]));
  const { words } = await submit(saveForm(await show({ text: "Debt 100\nRent 900" }), "Rent 900"));
  expect(words).toMatch(/Nothing was saved: no line was ticked.*Rent 900/);
});

test("the ticks outlast a change of the text", async () => {
  const { dir, show, submit } = await importer();
  const { fields } = saveForm(await show({ text: "Rent 900\nLikes tea" }), "Likes tea");
  const [editor] = formsOf(await submit({ action: "/import/edit", fields }), "Show the lines");
  await submit(saveForm(await submit(editor, { text: "Debt 100\nRent 900\nLikes tea" })));
  expect(textsOf(dir)).toEqual(["Debt 100", "Rent 900"]);
});

test("a refused file keeps its name while it is mended, and a list pasted over it has none", async () => {
  const { show, submit } = await importer();
  const packed = Buffer.from("Rent 900\n2026-02-30 Debt\n").toString("base64url");
  const again = async (name, text) => {
    const [form] = formsOf(await show({ name, packed }), "Show the lines");
    return (await submit(form, { text })).words;
  };
  expect(await again("2026-03-14.md", "Rent 900\r\nDebt")).toMatch(/Rent 900\s?14 Mar\w* 2026/);
  expect(await again("a.csv", "Mum:\r\n- Owes 1,200")).toContain("Mum: Owes 1,200");
});

test("a problem gives the text back with the choice that settles it, which the save keeps", async () => {
  const { dir, show, submit } = await importer();
  const text = "04/05/2026 Rent </textarea> 900";
  const refused = await show({ text });
  expect(refused.status).toBe(400);
  expect(refused.body).toMatch(/name="dateOrder".*Rent &lt;\/textarea&gt; 900<\/textarea>/s);
  expect(refused.words).not.toContain("--date-order");
  await submit(saveForm(await show({ text, dateOrder: "dmy" })));
  expect(fs.readFileSync(`${dir}/LOG.txt`, "utf8")).toMatch(/^#0 2026-05-04 Rent/);
});

test("a withdrawn text is neither shown nor brought back", async () => {
  const drafts = ["Kim has a zebra", "[withdraws #0] Withdrawn at the owner's request."];
  const text = drafts
    .map((text, id) => JSON.stringify({ id, date: "2026-01-05", text }))
    .join("\n");
  const [dir, full] = [tempFolder(), storeWith(drafts, { settled: false })];
  const { show, submit } = await importer(dir);
  const page = await show({ text });
  expect(page.body).not.toMatch(/zebra|name="ticked"/);
  await submit(saveForm(page));
  expect(textsOf(dir)).toEqual(drafts);
  const again = await (await importer(full)).show({ text: drafts[0] });
  expect(again.words).toContain("Nothing to import");
  expect(again.words).not.toMatch(/zebra|withdrawn/i);
});

test("at its limits the page saves, and past them it points to the command", async () => {
  const { dir, show, submit } = await importer();
  const lines = (count) =>
    Array.from({ length: count }, (_, at) => `${at} `.padEnd(260, "x")).join("\n");
  for (const text of [lines(1_001), "x".repeat(256 * 1024 + 1)]) {
    expect((await show({ text })).words).toContain("This page takes up to 256 KiB");
  }
  expect((await show({})).words).toContain("Paste a text or choose a file");
  await submit(saveForm(await show({ text: lines(1_000) })));
  expect(textsOf(dir)).toHaveLength(1_000);
});

test("the docs quote the prompt that the page offers", () => {
  expect(fs.readFileSync("docs/import-export.md", "utf8").replaceAll("\r", "")).toContain(
    LISTING_PROMPT,
  );
});
