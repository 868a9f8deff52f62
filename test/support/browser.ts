// The Chromium on PATH, for system tests.
import { execFileSync } from "node:child_process";
import { AxeBuilder } from "@axe-core/playwright";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { onTestFinished } from "vitest";

/** Closed when the test ends. `violations` collects what the content security policy blocked. */
export async function openBrowser(options: BrowserContextOptions = {}) {
  const browser = await chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"],
  });
  onTestFinished(() => browser.close());
  const context = await browser.newContext({ viewport: { width: 360, height: 740 }, ...options });
  const page = await context.newPage();
  const violations: string[] = [];
  page.on("console", (message) => {
    if (/Content.Security.Policy/.test(message.text())) violations.push(message.text());
  });
  return { context, page, violations };
}

/** What axe finds in light and in dark, and whether the page scrolls sideways. */
export async function pageProblems(page: Page) {
  const problems: string[] = [];
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page }).analyze();
    problems.push(
      ...violations.map(({ id, nodes }) => `${colorScheme}: ${id} at ${nodes[0].html}`),
    );
  }
  const isTooWide = await page.evaluate("document.documentElement.scrollWidth > innerWidth");
  return isTooWide ? [...problems, "scrolls sideways"] : problems;
}
