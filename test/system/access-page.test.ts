import { expect, test } from "vitest";
import { openBrowser, pageProblems } from "../support/browser.js";
import { httpCaller } from "../support/clients.js";
import { signIn } from "../support/oauth.js";
import { ACCESS_KEY } from "../support/process.js";
import { testServer } from "../support/server.js";

test("on a phone, the owner names, limits and revokes a client, and gets a token and a set-up", async () => {
  const { base } = await testServer();
  const call = httpCaller(base, (await signIn(base)).tokens.access_token);
  await call("note", { text: "Rent is 1,150 GBP a month." });
  const { page, violations } = await openBrowser();
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  const unfold = (text: string) => page.locator("summary", { hasText: text }).first().click();
  const isSound = async (heading: string) => {
    await page.getByRole("heading", { name: heading, exact: true }).waitFor();
    expect(await pageProblems(page)).toEqual([]);
  };
  await page.goto(`${base}/access`);
  await page.getByLabel("Access key").fill(ACCESS_KEY);
  await press("Sign in");

  await unfold("Change");
  await isSound("Claude");
  await page.getByLabel("Your name for it").fill("Claude on the phone");
  await press("Rename");
  await isSound("Claude on the phone");
  await unfold("Change");
  await press("Make it read-only");
  await page.getByText("can now only read").waitFor();
  expect((await call("note", { text: "Rent is nothing." })).isError).toBe(true);

  await unfold("Revoke");
  await page.getByRole("button", { name: "End its access" }).dblclick();
  await page.getByText("no longer has access").waitFor();
  expect(await page.getByRole("status").innerText()).toBe(
    "Claude on the phone no longer has access.",
  );

  await page.getByLabel("Name", { exact: true }).fill("Budget script");
  await press("Make a token");
  await isSound("Your new token");
  const token = await page.locator("pre").innerText();
  expect((await httpCaller(base, token)("wake")).text).toContain("1,150");

  await page.getByRole("link", { name: "Back to Access" }).click();
  await unfold("Claude Code");
  await press("Make the set-up for Claude Code");
  await isSound("Set up Claude Code");
  expect(await page.locator("pre").innerText()).toMatch(
    /^echo '.*Bearer apoc_nt_.*' \| node -\nclaude mcp add/s,
  );

  await page.goto(`${base}/privacy`);
  await isSound("Privacy policy");
  await page.goto(`${base}/nowhere`);
  await isSound("There is no such page");
  expect(violations).toEqual([]);
});
