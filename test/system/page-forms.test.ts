// What a real browser does with Back, reload and a double tap.
import { expect, test } from "vitest";
import { httpCaller } from "../support/clients.js";
import { serverBehindNginx } from "../support/deploy/nginx.js";
import { oauthSteps, signIn } from "../support/oauth.js";
import { nurseYear, textsOf } from "../support/owner.js";
import { enter } from "../support/owner-browser.js";
import { testServer } from "../support/server.js";
import { facts, linesOf, storeWith } from "../support/stores.js";

async function ownerWith(drafts) {
  const server = await testServer(storeWith(drafts));
  const browser = await enter(server.base);
  const open = (path: string) => browser.page.goto(server.base + path);
  return { ...server, ...browser, open, call: httpCaller(server.base) };
}

test("Pin, Unpin and Save do nothing after an assistant's correction", async () => {
  const { dir, page, open, call, press, unfold, sees } = await ownerWith(["Rent is 0."]);
  for (const [id, label] of ["Pin", "Unpin", "Save correction"].entries()) {
    await open(`/memories/${id}`);
    await unfold("Correct it");
    await page.getByLabel("The whole fact").fill("My draft.");
    await call("note", { text: `Rent is ${id + 1}.`, replaces: [id], pin: true });
    await press(label);
    await sees("Not saved: it has changed");
    await sees(`Rent is ${id + 1}.`);
    expect(linesOf(dir)).toHaveLength(id + 2);
  }
  expect(await page.getByLabel("The whole fact").inputValue()).toBe("My draft.");
});

test("Save, an assistant's note, Back and Save again saves once", async () => {
  const { dir, page, open, call, press, sees } = await ownerWith([]);
  await open("/memories");
  await page.getByLabel("One fact").fill("Rent is 850.");
  await press("Save note");
  await sees("Saved as #0");
  await call("note", { text: "Has a cat." });
  await page.goBack();
  await page.evaluate("document.querySelector('details').open = true");
  await page.getByLabel("One fact").fill("Rent is 850.");
  await press("Save note");
  await sees("already");
  expect(textsOf(dir)).toEqual(["Rent is 850.", "Has a cat."]);
});

test("a refused correction, a good one, Back and reload saves nothing more", async () => {
  const { dir, page, open, press, unfold, sees } = await ownerWith(["Rent is 850."]);
  await open("/memories/0");
  await unfold("Correct it");
  await press("Save correction");
  await sees("already says");
  await page.getByLabel("The whole fact").fill("Rent is 920.");
  await press("Save correction");
  await sees("Saved as #1");
  // Chromium shows its own page here, and sends the form again on reload.
  await Promise.all([page.waitForEvent("load"), page.goBack().catch(() => {})]);
  await page.reload();
  await sees("Not saved: it has changed");
  expect(textsOf(dir)).toEqual(["Rent is 850.", "[replaces #0] Rent is 920."]);
});

test("a double tap on Forget is done once, and a rewritten summary is shown first", async () => {
  const { dir, page, services, open, call, press, sees } = await ownerWith(facts(2));
  await open("/blocks/0-1/forget");
  await call("forget", { range: "0-1" });
  await call("sleep", { range: "0-1", summary: "Rewritten." });
  await press("Forget it");
  await sees("nothing was dropped");
  expect(await page.locator("blockquote").innerText()).toBe("Rewritten.");

  // The store is held, so that both taps are sent before either is answered.
  let posts = 0;
  page.on("request", (request) => void (posts += Number(request.method() === "POST")));
  await services.store.exclusive(async () => {
    await page.evaluate(`for (const wait of [0, 200])
      setTimeout(() => document.querySelector("main button").click(), wait)`);
    await expect.poll(() => posts, { timeout: 20_000 }).toBe(2);
  });
  await sees("Forgotten.");
  expect(await page.locator("main").innerText()).not.toContain("did not work");
  expect(linesOf(dir, "TREE/2")).toEqual([]);
});

test("after the sign-in has ended, Revoke and export say that they were not done", async () => {
  const owner = await ownerWith(facts(1));
  const { base, page, context, open, press, follow, unfold, sees } = owner;
  const { tokens } = await signIn(base);
  await open("/access");
  await unfold("Revoke");
  await context.clearCookies();
  await press("End its access");
  await owner.signIn();
  await sees("that was not done");
  await sees("Who has access");
  expect(await oauthSteps(base).statusWith(tokens.access_token)).toBe(200);

  await follow("Health");
  await sees("Take a copy");
  await context.clearCookies();
  await follow("CSV");
  await owner.signIn();
  await sees("the download did not start");
  const [download] = await Promise.all([page.waitForEvent("download"), follow("CSV")]);
  expect(download.suggestedFilename()).toMatch(/\.csv$/);
});

test("a name in 54 notes pages past 50, in order of date", async () => {
  const notes = facts(54).flatMap((fact) => [`Acme: ${fact}`, "Something else."]);
  const { page, open, press, follow, unfold, sees } = await ownerWith(notes);
  const shown = () => page.locator("li .text").allTextContents();
  await open("/memories");
  await page.getByRole("searchbox").fill("acme");
  await unfold("Filter");
  await page.getByLabel("Order").selectOption("Oldest first");
  await press("Show");
  await sees("1–50 of 54 matches");
  const first = await shown();
  await follow("Newer");
  await sees("51–54 of 54 matches");
  expect([...first, ...(await shown())]).toEqual(notes.filter((note) => note.startsWith("Acme")));
});

test("over HTTPS through nginx, the owner reviews, withdraws and takes a backup", async () => {
  const { origin, server } = await serverBehindNginx(nurseYear());
  const { page, violations, press, follow, sees } = await enter(origin, {
    ignoreHTTPSErrors: true,
  });
  await follow("Review");
  await press("It has ended");
  await sees("Saved as #131");
  await page.goto(`${origin}/memories/25`);
  await page.getByRole("link", { name: "Withdraw it" }).click();
  await press("Withdraw it");
  await sees("#25 is withdrawn");
  expect(await page.content()).not.toContain("opioid");
  await press("Read it again");
  await sees("opioid");
  await follow("Health");
  const [download] = await Promise.all([page.waitForEvent("download"), follow("Backup")]);
  expect([await download.failure(), violations]).toEqual([null, []]);
  expect(linesOf(server.dir)).toHaveLength(133);
});
