// What a real browser does with double taps, a slow link, Back, a restart and a lapsed sign-in.
import { setTimeout as wait } from "node:timers/promises";
import { expect, test } from "vitest";
import { httpCaller } from "../support/clients.js";
import { serverBehindNginx } from "../support/deploy/nginx.js";
import { nurseYear, textsOf } from "../support/owner.js";
import { enter } from "../support/owner-browser.js";
import { testServer } from "../support/server.js";
import { facts, linesOf, storeWith } from "../support/stores.js";

async function ownerWith(drafts, options = {}) {
  const server = await testServer(storeWith(drafts));
  return { ...server, ...(await enter(server.base, options)), call: httpCaller(server.base) };
}

/** Two touches on the spot where the button is, whatever has loaded there by the second. */
async function doubleTap({ page }, name: string) {
  const button = page.getByRole("button", { name, exact: true });
  await button.tap({ trial: true });
  const { x, y, width, height } = await button.boundingBox();
  const touch = await page.context().newCDPSession(page);
  const tap = () =>
    Promise.all([
      touch.send("Input.dispatchTouchEvent", {
        type: "touchStart",
        touchPoints: [{ x: x + width / 2, y: y + height / 2 }],
      }),
      touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] }),
    ]);
  const first = tap();
  await wait(350);
  await Promise.all([first, tap()]);
}

test.each([
  ["a quick link", 0],
  ["a slow link", 900],
])("on %s through nginx, a double tap acts once and says so", async (_, latency) => {
  const log = ["Rent is 850.", "[until 2026-01-31] Gym.", "[until 2026-01-30] Choir."];
  const { origin, server } = await serverBehindNginx(storeWith(log));
  const owner = await enter(origin, { ignoreHTTPSErrors: true, hasTouch: true, isMobile: true });
  const { page, context, open, unfold, sees } = owner;
  const link = await context.newCDPSession(page);
  await link.send("Network.enable");
  await link.send("Network.emulateNetworkConditions", {
    offline: false,
    latency,
    downloadThroughput: -1,
    uploadThroughput: -1,
  });
  const posts: string[] = [];
  page.on("request", (request) => request.method() === "POST" && posts.push(request.url()));

  await open("/memories/0");
  await doubleTap(owner, "Pin");
  await sees("Pinned: 1 memory, now #3");
  await open("/review");
  await page.getByLabel("It has ended").first().tap();
  await doubleTap(owner, "Save answers");
  await sees("Ended: 1 memory, now #4");
  await open("/access");
  await unfold("signed in");
  await doubleTap(owner, "Sign out everywhere");
  await sees("Every browser is signed out");
  if (latency > 0) expect(posts).toHaveLength(6);
  expect(textsOf(server.dir).slice(3)).toEqual([
    "[pin] [replaces #0] Rent is 850.",
    "[replaces #1] [past] Ended: Gym.",
  ]);
});

test("a page that has just loaded takes no tap, also without JavaScript", async () => {
  const { dir, page, open, press, sees } = await ownerWith(facts(1), {
    javaScriptEnabled: false,
    hasTouch: true,
  });
  await open("/memories/0");
  const { x, y } = await page.getByRole("button", { name: "Pin" }).boundingBox();
  // The page's clock is held, so that the tap comes early however busy the machine is.
  const clock = await page.context().newCDPSession(page);
  await clock.send("Animation.enable");
  await clock.send("Animation.setPlaybackRate", { playbackRate: 0 });
  await page.reload();
  await page.touchscreen.tap(x + 9, y + 9);
  await clock.send("Animation.setPlaybackRate", { playbackRate: 1 });
  await press("Mark as past");
  await sees("Marked as past");
  expect(textsOf(dir).slice(1)).toEqual(["[past] [labels #0]"]);
});

test("a correction after an assistant's comes back beside it", async () => {
  const { dir, page, open, call, press, unfold, sees } = await ownerWith(["Rent is 0."]);
  await open("/memories/0");
  await unfold("Correct it");
  await page.getByLabel("The whole fact").fill("My draft.");
  await call("note", { text: "Rent is 1.", replaces: [0] });
  await press("Save correction");
  await sees("Rent is 1.");
  expect(await page.getByLabel("The whole fact").inputValue()).toBe("My draft.");
  expect(linesOf(dir)).toHaveLength(2);
});

test("Back and reload after a refusal show the draft, and send nothing", async () => {
  const { dir, page, open, press, unfold, sees } = await ownerWith(["Rent is 850."]);
  await open("/memories/0");
  await unfold("Correct it");
  await press("Save correction");
  await sees("already says");
  await page.getByLabel("The whole fact").fill("Rent is 920.");
  await press("Save correction");
  await sees("Saved as #1");
  await page.goBack();
  await page.reload();
  await sees("Not saved yet");
  expect(textsOf(dir)).toEqual(["Rent is 850.", "[replaces #0] Rent is 920."]);
});

test("after a restart, Save works the first time", async () => {
  const { base, dir, page, close, open, press, sees } = await ownerWith([]);
  await open("/memories");
  await page.getByLabel("One fact").fill("Rent is 850.");
  await close();
  await testServer(dir, { PORT: new URL(base).port });
  await press("Save note");
  await sees("Saved as #0");
});

test("through nginx and without JavaScript, a pasted list outlasts the sign-in, and Back", async () => {
  const { origin } = await serverBehindNginx(storeWith([]));
  const owner = await enter(origin, { ignoreHTTPSErrors: true, javaScriptEnabled: false });
  const { page, context, open, press, sees } = owner;
  await open("/import");
  await page.locator("textarea").fill("Rent is 850.\nHas a cat.");
  await context.clearCookies();
  await press("Show the lines");
  await sees("not done yet");
  await owner.signIn();
  await sees("Has a cat.");
  await page.goBack();
  await page.goForward();
  await sees("Has a cat.");
});

test.each([
  ["directly", async () => (await testServer()).base],
  ["through nginx", async () => (await serverBehindNginx(storeWith([]))).origin],
])("a file of 3 MiB, sent %s, gets a page that says what to do", async (_, start) => {
  const { page, open, press, sees } = await enter(await start(), { ignoreHTTPSErrors: true });
  await open("/import");
  const buffer = Buffer.from("Rent is 850.\n".repeat(250_000));
  await page
    .locator("[type=file]")
    .setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer });
  await press("Show the lines");
  await sees("more than the 1 MiB");
});

test("without JavaScript, ticks in several lists are counted, filed and undone", async () => {
  const log = ["[topic work] One.", "Two.", "Three."];
  const { page, press, sees } = await ownerWith(log, { javaScriptEnabled: false });
  const headings = () => page.locator("h2").allTextContents();
  expect(await page.getByRole("button", { name: "Apply" }).count()).toBe(0);
  for (const id of [0, 2]) await page.getByLabel(`Tick #${id}`).check();
  await page.getByLabel("ticked", { exact: true }).selectOption("Money");
  await press("Apply");
  await sees("Filed under Money: 2 memories");
  expect(await headings()).toEqual(["Money 2", "No topic 1"]);
  await press("Undo");
  await sees("Filed under Work");
  expect(await headings()).toEqual(["Work 1", "No topic 2"]);
});

test("a name in 54 notes pages past 50, in order of date", async () => {
  const notes = facts(54).flatMap((fact) => [`Acme: ${fact}`, "Something else."]);
  const { page, open, press, follow, unfold, sees } = await ownerWith(notes);
  const shown = () => page.locator("li .text").allTextContents();
  await open("/memories");
  await page.getByRole("searchbox").fill("acme");
  await unfold("Filter");
  await page.getByLabel("Order", { exact: true }).selectOption("Oldest first");
  await press("Show");
  await sees("1–50 of 54 matches");
  const first = await shown();
  await follow("Newer");
  await sees("51–54 of 54 matches");
  expect([...first, ...(await shown())]).toEqual(notes.filter((note) => note.startsWith("Acme")));
});

test("through nginx, the owner withdraws, reads it again and takes a backup", async () => {
  const { origin } = await serverBehindNginx(nurseYear());
  const { page, context, violations, open, press, follow, sees } = await enter(origin, {
    ignoreHTTPSErrors: true,
  });
  expect(await context.cookies()).toMatchObject([
    { name: "__Host-apocrypha_session", secure: true },
  ]);
  await open("/memories/25");
  await page.getByRole("link", { name: "Withdraw it" }).click();
  await press("Withdraw it");
  await sees("Withdrawn: 1 memory");
  expect(await page.content()).not.toContain("opioid");
  await press("Read it again");
  await sees("opioid");
  await follow("Health");
  const [download] = await Promise.all([page.waitForEvent("download"), follow("Backup")]);
  expect([await download.failure(), violations]).toEqual([null, []]);
});
