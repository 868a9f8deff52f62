import { expect, test } from "vitest";
import { pageProblems } from "../support/browser.js";
import { textsOf } from "../support/owner.js";
import { enter } from "../support/owner-browser.js";
import { testServer } from "../support/server.js";
import { tempFolder } from "../support/stores.js";

const ANSWER = `Here is what I remember:

\`\`\`
## Housing
[2025-02-11] - Rents a studio in Porto for 700 EUR.
[2025-03-02] - Prefers short answers.
[unknown] - 월세는 7월부터 92만원이다. <b>No</b> deposit.
\`\`\`
That is everything.`;

async function atImport(options = {}) {
  const dir = tempFolder();
  const browser = await enter((await testServer(dir)).base, options);
  const { page, press } = browser;
  await page.locator('a[href$="/import"]').first().click();
  const upload = async (name: string, content: string) => {
    const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
    await page.getByLabel("Or choose a file").setInputFiles(file);
    await press("Show the lines");
  };
  return { ...browser, dir, upload };
}

test("without JavaScript, the text and the ticks outlast sign-ins, an edit and Back", async () => {
  const { page, context, dir, signIn, press, sees } = await atImport({ javaScriptEnabled: false });
  const box = page.getByRole("checkbox", { name: "Prefers short answers." });
  await page.getByLabel("Paste a list").fill(ANSWER);
  await context.clearCookies();
  await press("Show the lines");
  await signIn();
  await box.uncheck();
  await press("Change the text");
  expect(await page.getByLabel("Paste a list").inputValue()).toBe(ANSWER);
  await page.goBack();
  await sees("3 memories to import");
  await page.goForward();
  await press("Show the lines");
  expect(await box.isChecked()).toBe(false);
  await context.clearCookies();
  await press("Save the ticked lines");
  await signIn();
  await sees("Saved 2 memories");
  expect(textsOf(dir)).toEqual([
    "[topic housing] 월세는 7월부터 92만원이다. <b>No</b> deposit.",
    "[topic housing] Rents a studio in Porto for 700 EUR.",
  ]);
});

test("a file is uploaded and its problems settled, on screens in which axe finds nothing", async () => {
  const { page, dir, violations, upload, press, sees } = await atImport();
  const check = async () => {
    await page.evaluate("document.querySelectorAll('details').forEach((one) => one.open = true)");
    expect(await pageProblems(page)).toEqual([]);
  };
  await check();
  await upload("ledger.xlsx", "PK\x03\x04");
  await sees("The file is a spreadsheet");
  await upload("ledger.csv", "\uFEFFDate;Client;EUR\r\n04.03.2026;Héron;600\r\n;Total;600\r\n");
  await sees("does not settle the order");
  await check();
  await page.getByLabel("Dates in figures are written").selectOption("dmy");
  await press("Show the lines");
  await sees("· a total");
  await check();
  await press("Save the ticked lines");
  await sees("Saved 1 memory");
  expect([textsOf(dir), violations]).toEqual([["Client: Héron; EUR: 600"], []]);
});

test("a file of over a mebibyte gets a page that says what to do", async () => {
  const { page, upload } = await atImport();
  await upload("long.txt", "Rent is 900.\n".repeat(100_000));
  await page.getByRole("heading", { level: 1 }).waitFor();
  expect(await page.locator("main").innerText()).toMatch(/more than the 1 MiB.*in parts/);
});
