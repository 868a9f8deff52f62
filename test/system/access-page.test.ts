import { expect, test } from "vitest";
import { openBrowser, pageProblems } from "../support/browser.js";
import { httpCaller } from "../support/clients.js";
import { signIn } from "../support/oauth.js";
import { ACCESS_KEY } from "../support/process.js";
import { testServer } from "../support/server.js";

test("on a phone, the owner names, limits and revokes a client, and gets a token and a set-up", async () => {
  const { base } = await testServer();
  const call = httpCaller(base, (await signIn(base)).tokens.access_token);
  await call("note", { text: "Rent is 1,150 GBP a month.", topic: "housing", until: "2099-01-31" });
  const { page, violations } = await openBrowser();
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  const unfold = (text: string) => page.locator("summary", { hasText: text }).first().click();
  const formWith = (name: string) =>
    page.locator("form", { has: page.getByRole("button", { name, exact: true }) });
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
  await formWith("Save its limits").getByLabel("Make it read-only").check();
  await formWith("Save its limits").getByLabel("work").check();
  await press("Save its limits");
  await page.getByText("now sees only work (0 memories now), and cannot write").waitFor();
  expect((await call("note", { text: "Rent is nothing." })).isError).toBe(true);

  await unfold("Revoke");
  await page.getByRole("button", { name: "End its access" }).dblclick();
  await page.getByText("no longer has access").waitFor();
  expect(await page.getByRole("status").innerText()).toMatch(
    /^Claude on the phone \(\w{12}\) no longer has access\.$/,
  );

  const name = formWith("Make a token").getByRole("textbox");
  await name.fill("   ");
  expect(await name.evaluate((input) => input.checkValidity())).toBe(false);
  await name.fill("Budget script");
  await page.getByRole("button", { name: "Make a token" }).dblclick();
  await isSound("Your new token");
  const [token, line] = await page.locator("pre").allInnerTexts();
  expect(line).toContain(`${base}/mcp --header "Authorization: Bearer ${token}"`);
  expect((await httpCaller(base, token)("wake")).text).toContain("1,150");

  await page.getByRole("link", { name: "Back to Access" }).click();
  expect(await page.getByRole("heading", { name: "Budget script" }).count()).toBe(1);
  await press("Make an address");
  await isSound("Your calendar's address");
  expect(await (await fetch(await page.locator("pre").innerText())).text()).toContain("20990131");

  await page.getByRole("link", { name: "Back to Access" }).click();
  await press("Make the set-up");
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
