// The owner's page in Chromium.
import type { Page } from "playwright-core";
import { openBrowser } from "./browser.js";
import { ACCESS_KEY } from "./process.js";

/** Signs in by keyboard. */
export async function enter(base: string, options = {}) {
  const browser = await openBrowser(options);
  const { page } = browser;
  const signIn = async () => {
    await page.getByLabel("Access key").waitFor();
    await page.keyboard.press("Tab");
    await page.keyboard.type(ACCESS_KEY);
    await page.keyboard.press("Enter");
    await page.getByRole("navigation", { name: "Main" }).waitFor();
  };
  await page.goto(base);
  await signIn();
  // On loopback this ends in the private path.
  const home = page.url().replace(/\/$/, "");
  const press = (name: string) => page.getByRole("button", { name, exact: true }).first().click();
  const follow = (name: string) => page.getByRole("link", { name, exact: true }).first().click();
  const unfold = (text: string) => page.locator("summary", { hasText: text }).first().click();
  const sees = (text: string) => page.getByText(text).first().waitFor();
  const open = (path: string) => page.goto(home + path);
  return { ...browser, home, open, signIn, press, follow, unfold, sees };
}

export function smallestText(page: Page) {
  return page.evaluate(`Math.min(...[...document.querySelectorAll("body *")]
    .filter((one) => [...one.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
    .map((one) => parseFloat(getComputedStyle(one).fontSize)))`);
}
