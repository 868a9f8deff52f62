import { execSync } from "node:child_process";
import fs from "node:fs";
import { createServer } from "node:http";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { wakePages } from "../support/assistant.js";
import { pageProblems } from "../support/browser.js";
import { httpCaller } from "../support/clients.js";
import { edit, RESHAPINGS } from "../support/damage.js";
import { oauthSteps, signIn } from "../support/oauth.js";
import { nurseYear } from "../support/owner.js";
import { enter, smallestText } from "../support/owner-browser.js";
import { testServer } from "../support/server.js";
import { appendLog, facts, linesOf, storeWith, tempFolder } from "../support/stores.js";

const MARKUP = `</textarea></pre><img src=x onerror="document.title='run'"> & <b>bold</b>`;
const KOREAN = "월세는 7월부터 92만원이다.";
const ARABIC = "الإيجار ٩٢٠ ألف وون في الشهر (Mangwon).";

test.each([
  [360, 16],
  [360, 32],
  [1280, 16],
])(
  "at %i px with %i px text, axe finds nothing, nothing scrolls sideways and text stays text",
  async (width, textSize) => {
    const odd = [MARKUP, KOREAN, ARABIC, "x".repeat(280)];
    const dir = nurseYear();
    appendLog(dir, [
      "[replaces #130] One version.",
      ...odd,
      "[replaces #130] Another.",
      "[from 2999-01-01] [until 2999-03-14] [every year] [topic money] Fee.",
    ]);
    const { base } = await testServer(dir);
    await signIn(base, { metadata: { client_name: `${ARABIC} ${MARKUP}` } });
    const { page, violations, open, press, sees } = await enter(base, {
      viewport: { width, height: 800 },
    });
    const requested = new Set<string>();
    page.on("request", (request) => requested.add(request.resourceType()));
    const check = async () => {
      await page.evaluate(`document.documentElement.style.fontSize = "${textSize}px"`);
      await page.evaluate("document.querySelectorAll('details').forEach((one) => one.open = true)");
      await page.evaluate("document.querySelector('.tick input')?.click()");
      expect([page.url(), await pageProblems(page)]).toEqual([page.url(), []]);
      expect(await page.locator("main img, main .text b, main bdi b").count()).toBe(0);
      expect(await smallestText(page)).toBeGreaterThanOrEqual(0.75 * textSize);
    };
    const paths = `/ /coming /new /import /review /cover /blocks/0-31 /blocks/130-131 /blocks/0-15/forget /memories?from=70
    /memories?q=rent /memories/1 /memories/132 /memories/124/retire /memories/25/withdraw /memories/999 /access /health /health/verify`;
    for (const path of paths.split(/\s+/)) {
      await open(path);
      await check();
    }
    await open("/blocks/132-135");
    expect(await page.locator("li .text").allTextContents()).toEqual(odd);
    expect(await page.locator("li .text:dir(rtl)").allTextContents()).toEqual([ARABIC]);
    await open("/memories/135");
    await press("Pin");
    await sees("Not saved yet");
    await check();
    await open("/blocks/0-15/forget");
    await press("Forget it");
    await sees("Forgotten.");
    await open("/memories/25/withdraw");
    await press("Withdraw it");
    await sees("Withdrawn: 1");
    await check();
    await press("Sign out");
    await sees("Access key");
    await check();
    expect([violations, [...requested]]).toEqual([[], ["document"]]);
  },
  300_000,
);

test("at 360 px, Korean wraps between its words", async () => {
  const text =
    "관리비는 별도이며 보증금은 그대로 유지하기로 집주인과 합의했고 계약서에도 적어두었다.";
  const { page } = await enter((await testServer(storeWith([text]))).base);
  const lineTops =
    await page.evaluate(`[...${JSON.stringify(text)}.matchAll(/\\S+/g)].map((word) => {
    const [range, node] = [new Range(), document.querySelector("a.text").firstChild];
    range.setStart(node, word.index);
    range.setEnd(node, word.index + word[0].length);
    return [...new Set([...range.getClientRects()].map(({ top }) => top))];
  })`);
  expect(new Set(lineTops.flat()).size).toBeGreaterThan(1);
  expect(lineTops.filter((tops) => tops.length > 1)).toEqual([]);
});

test("without JavaScript, on localhost: note, correct, pin, search, revoke and export", async () => {
  const { base, dir } = await testServer();
  const { tokens } = await signIn(base);
  const { page, press, follow, sees } = await enter(base.replace("127.0.0.1", "localhost"), {
    javaScriptEnabled: false,
  });
  await follow("write the first note");
  await sees("At most 280 bytes");
  await page.getByLabel("One fact").fill(MARKUP);
  await press("Save note");
  await page.getByText("Correct it").click();
  expect(await page.getByLabel("The whole fact").inputValue()).toBe(MARKUP);
  await page.getByLabel("The whole fact").fill(KOREAN);
  await press("Save correction");
  await sees("Saved as #1.");
  await press("Pin");
  await sees("Pinned: 1 memory, now #2");
  await follow("Memories");
  await page.getByRole("searchbox").fill("월세");
  await press("Search");
  await sees("matches");
  await follow("Access");
  await page.locator("summary", { hasText: "Revoke" }).click();
  await press("End its access");
  await sees("no longer has access");
  expect(await oauthSteps(base).statusWith(tokens.access_token)).toBe(401);
  await follow("Health");
  const [download] = await Promise.all([page.waitForEvent("download"), follow("JSON Lines")]);
  const lines = fs
    .readFileSync(await download.path(), "utf8")
    .trim()
    .split("\n");
  expect(lines.map((line) => JSON.parse(line).text)).toEqual([
    MARKUP,
    `[replaces #0] ${KOREAN}`,
    `[pin] [replaces #1] ${KOREAN}`,
  ]);
  expect(linesOf(dir, "SEALS.txt")[2]).toMatch(/ owner's page$/);
});

test("the counter counts markers, and reaches zero just where the server's limit is", async () => {
  const { base, dir } = await testServer(storeWith(facts(1)));
  const { page, open, press, sees } = await enter(base);
  await open("/memories/0");
  await page.getByText("Correct it").click();
  const field = page.getByLabel("The whole fact");
  const text = `${"가".repeat(86)} a`;
  await field.fill(` ${text.normalize("NFD").replace(" ", " \n ")}b `);
  await sees("5 of 280 bytes left");
  await page.getByLabel("Last day or deadline").fill("2027-01-31");
  await sees("14 over the limit");
  await press("Save correction");
  await sees("cut 14 or more");
  await page.getByLabel("Last day or deadline").fill("");
  await page.getByLabel("Topic", { exact: true }).first().selectOption("Work");
  await sees("8 over the limit");
  await page.getByLabel("Topic", { exact: true }).first().selectOption("No topic");
  await page.getByLabel("Pin it").check();
  await sees("1 over the limit");
  await press("Save correction");
  await sees("the text is 281 bytes");
  await field.fill(text);
  await sees("0 of 280 bytes left");
  await press("Save correction");
  await sees("Saved as #1, pinned.");
  expect(linesOf(dir)[1]).toContain(`[pin] [replaces #0] ${text}`);
});

test("the page holds all of wake exactly, and a finger gets from the chart to a memory", async () => {
  const long = facts(2048).map((fact) => `${fact} ${KOREAN} ${MARKUP} ${ARABIC}`);
  const { base } = await testServer(storeWith(long.slice(0, 96)));
  const pages = await wakePages(httpCaller(base));
  const small = await enter(base);
  await small.follow("What an assistant reads when it wakes");
  await small.sees("Read it exactly");
  expect(pages.length).toBeGreaterThan(1);
  expect(await small.page.locator("pre").allTextContents()).toEqual(pages.map(({ text }) => text));

  const { page, open, sees } = await enter((await testServer(storeWith(long))).base, {
    hasTouch: true,
  });
  await open("/cover");
  await page.getByRole("link", { name: /of 32 memories/ }).tap();
  for (const heading of ["of 32 memories each", "Its two halves", "Its memories"]) {
    await page.getByRole("heading", { name: heading }).waitFor();
    await page.locator("li .text").first().tap();
  }
  await sees("Correct it");
});

test.each([{}, { MCP_PUBLIC_HOSTNAME: "memory.example.com" }])(
  "with %j, another loopback port gets no cookie, learns no path and cannot write",
  async (env) => {
    const { base, dir } = await testServer(storeWith(facts(1)), env);
    const received: string[] = [];
    const other = createServer(({ headers }, response) => {
      received.push(JSON.stringify(headers));
      response.setHeader("content-type", "text/html");
      response.end(
        `<form method=post action=${base}/memories><button name=text value=x>Go</button>`,
      );
    }).listen(0, "127.0.0.1");
    onTestFinished(() => void other.close());
    await once(other, "listening");
    const { page, press, sees } = await enter(base);
    await page.evaluate(`location = "http://127.0.0.1:${other.address().port}/"`);
    await press("Go");
    await sees("came from another site");
    expect(received.join()).toMatch(/user-agent/);
    expect(received.join()).not.toMatch(/cookie|\/at\//);
    expect(linesOf(dir)).toHaveLength(1);

    await page.goto(`${base}/memories?q=fact`);
    await sees("1 match");
  },
);

test("the command that Health quotes repairs this store, pasted in any folder", async () => {
  const { base, dir } = await testServer(storeWith(facts(4)));
  const { page, follow, sees } = await enter(base);
  edit(dir, "LOG.txt", RESHAPINGS.CRLF);
  await follow("Health");
  await sees("CRLF");
  execSync(await page.locator("pre.copy").first().innerText(), { cwd: tempFolder() });
  await page.reload();
  await sees("The store is sound");
});
