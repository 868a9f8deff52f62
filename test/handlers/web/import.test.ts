import fs from "node:fs";
import { expect, test } from "vitest";
import { LISTING_PROMPT } from "../../../schema/import.js";
import { formsOf, ownerOf, textsOf } from "../../support/owner.js";
import { storeWith, tempFolder } from "../../support/stores.js";

const SAVE = "Save the ticked lines";

/** `formsOf` knows only names that are one word. */
function saveForm(page) {
  const [{ action, fields }] = formsOf(page, SAVE);
  for (const [, name] of page.body.matchAll(/name="(keep-\d+)" checked/g)) fields[name] = "on";
  return { action, fields };
}

test("only the ticked lines are saved, and only once however the form is sent again", async () => {
  const dir = tempFolder();
  const { post, submit } = await ownerOf(dir);
  const page = await post("/import", {
    text: "# Me\r\n- Rent <b>900</b>\r\n- Likes tea\r\n- Debt 100",
  });
  expect(page.words).toMatch(/3 memories to import.*Rent &lt;b&gt;900.*left out as a heading/);
  expect(fs.existsSync(`${dir}/LOG.txt`)).toBe(false);
  const form = saveForm(page);
  delete form.fields["keep-1"];
  const answers = await Promise.all(["a", "a", "b"].map((ticket) => submit(form, { ticket })));
  expect(answers.map(({ status }) => status)).toEqual([200, 200, 200]);
  expect((await submit(form, { ticket: "c" })).words).toContain("stored already");
  expect(textsOf(dir)).toEqual(["Rent <b>900</b>", "Debt 100"]);
});

test("a problem gives the text back with the choice that settles it, which the save keeps", async () => {
  const dir = tempFolder();
  const { post, submit } = await ownerOf(dir);
  const text = "04/05/2026 Rent </textarea> 900";
  const refused = await post("/import", { text });
  expect(refused.status).toBe(400);
  expect(refused.body).toMatch(/name="dateOrder".*Rent &lt;\/textarea&gt; 900<\/textarea>/s);
  expect(refused.words).not.toContain("--date-order");
  await submit(saveForm(await post("/import", { text, dateOrder: "dmy" })));
  expect(fs.readFileSync(`${dir}/LOG.txt`, "utf8")).toMatch(/^#0 2026-05-04 Rent/);
});

test("a withdrawn text is neither shown nor brought back", async () => {
  const drafts = ["Kim has a zebra", "[withdraws #0] Withdrawn at the owner's request."];
  const text = drafts
    .map((text, id) => JSON.stringify({ id, date: "2026-01-05", text }))
    .join("\n");
  const [dir, full] = [tempFolder(), storeWith(drafts, { settled: false })];
  const { post, submit } = await ownerOf(dir);
  const page = await post("/import", { text });
  expect(page.body).not.toMatch(/zebra|keep-\d/);
  await submit(saveForm(page));
  expect(textsOf(dir)).toEqual(drafts);
  const again = await (await ownerOf(full)).post("/import", { text: drafts[0] });
  expect(again.words).toContain("Nothing to import");
  expect(again.words).not.toMatch(/zebra|withdrawn/i);
});

test("at its limits the page saves, and past them it points to the command", async () => {
  const dir = tempFolder();
  const { post, submit } = await ownerOf(dir);
  const lines = (count) =>
    Array.from({ length: count }, (_, at) => `${at} `.padEnd(260, "x")).join("\n");
  for (const text of [lines(1_001), "x".repeat(256 * 1024 + 1)]) {
    expect((await post("/import", { text })).words).toContain("This page takes up to 256 KiB");
  }
  expect((await post("/import")).words).toContain("Paste a text or choose a file");
  await submit(saveForm(await post("/import", { text: lines(1_000) })));
  expect(textsOf(dir)).toHaveLength(1_000);
});

test("the docs quote the prompt that the page offers", () => {
  expect(fs.readFileSync("docs/import-export.md", "utf8").replaceAll("\r", "")).toContain(
    LISTING_PROMPT,
  );
});
