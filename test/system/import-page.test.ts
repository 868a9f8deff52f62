import { expect, test } from "vitest";
import { openBrowser, pageProblems } from "../support/browser.js";
import { textsOf } from "../support/owner.js";
import { ACCESS_KEY } from "../support/process.js";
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
  const { base } = await testServer(dir);
  const browser = await openBrowser(options);
  const { page } = browser;
  const signIn = async () => {
    await page.locator("[type=password]").fill(ACCESS_KEY);
    await page.keyboard.press("Enter");
  };
  await page.goto(base);
  await signIn();
  await page.locator('a[href="/import"]').click();
  const press = (name: string) => page.getByRole("button", { name }).click();
  const sees = (text: string) => page.getByText(text).first().waitFor();
  return { ...browser, dir, signIn, press, sees };
}

test("without JavaScript, a pasted answer is ticked through and saved, across a sign-in", async () => {
  const { page, context, dir, signIn, press, sees } = await atImport({ javaScriptEnabled: false });
  await page.getByLabel("Paste a list").fill(ANSWER);
  await press("Show the lines");
  await press("Change the text");
  expect(await page.getByLabel("Paste a list").inputValue()).toBe(ANSWER);
  await press("Show the lines");
  await page.getByLabel("Prefers short answers.").uncheck();
  await context.clearCookies();
  await press("Save the ticked lines");
  await signIn();
  expect(await page.getByLabel("Prefers short answers.").isChecked()).toBe(false);
  await press("Save the ticked lines");
  await sees("Saved 2 memories");
  expect(textsOf(dir)).toEqual([
    "Rents a studio in Porto for 700 EUR.",
    "월세는 7월부터 92만원이다. <b>No</b> deposit.",
  ]);
});

test("a file is uploaded and its problems settled, on screens in which axe finds nothing", async () => {
  const { page, dir, violations, press, sees } = await atImport();
  const upload = async (name: string, content: string) => {
    const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
    await page.getByLabel("Or choose a file").setInputFiles(file);
    await press("Show the lines");
  };
  const check = async () => {
    await page.evaluate("document.querySelectorAll('details').forEach((one) => one.open = true)");
    expect(await pageProblems(page)).toEqual([]);
  };
  await check();
  await upload("ledger.xlsx", "PK\x03\x04");
  await sees("The file is a spreadsheet");
  await upload("ledger.csv", "\uFEFFDate;Client;Amount;VAT\r\n2026-03-04;Héron;600;0\r\n");
  await sees("cannot tell which column");
  await check();
  await page.getByLabel("Build each memory from columns").fill("{Client} paid {Amount}");
  await press("Show the lines");
  await sees('columns left out: "VAT"');
  await check();
  await press("Save the ticked lines");
  await sees("Saved 1 memory");
  expect([textsOf(dir), violations]).toEqual([["Héron paid 600"], []]);
});
