import { expect, test } from "vitest";
import { openBrowser, pageProblems } from "../../support/browser.js";
import { sideServer } from "../../support/oauth-loopback.js";
import { oauthServer } from "../../support/oauth-server.js";
import { ACCESS_KEY } from "../../support/process.js";

/** Like Claude's, the callback is on another origin and redirects to a third. */
async function atApproval(client_name: string, options = {}) {
  const server = await oauthServer();
  const received = [];
  const last = await sideServer((_, response) => response.end("Connected"));
  const callback = await sideServer(({ method, url, headers }, response) => {
    const query = Object.fromEntries(new URL(url, last).searchParams);
    received.push({ method, referer: headers.referer, ...query });
    response.writeHead(302, { location: `${last}/done` }).end();
  });
  const client = await server.newClient({ client_name, redirect_uris: [`${callback}/cb`] });
  const browser = await openBrowser(options);
  await browser.page.goto(server.authorizeUrl(client));
  return { ...server, ...browser, client, received, done: `${last}/done` };
}

test("without JavaScript, a wrong key can be retried, and Enter approves", async () => {
  const { base, page, client, received, done, redeem, violations } = await atApproval("Claude", {
    javaScriptEnabled: false,
  });
  const key = page.getByLabel("Access key");
  expect(await key.getAttribute("autocomplete")).toBe("current-password");
  await key.fill("wrong");
  await page.getByRole("button", { name: "Approve" }).click();
  expect(await page.getByRole("alert").textContent()).toContain("not the access key");
  await key.fill(ACCESS_KEY);
  await key.press("Enter");
  await page.waitForURL(done);
  expect(received).toEqual([{ method: "GET", code: expect.any(String), state: "xyz", iss: base }]);
  expect((await redeem(client, received[0].code)).status).toBe(200);
  expect(violations).toEqual([]);
});

test("a hostile name stays text, every state passes axe at 360 px, and Deny needs no key", async () => {
  const name = `<script>alert(1)</script> 한국어 العربية ${"W".repeat(120)}`;
  const { base, page, received, done } = await atApproval(name);
  expect(await page.locator("bdi").textContent()).toBe(name);
  expect(await page.locator("main").textContent()).toContain("a program on this device");
  expect(await pageProblems(page)).toEqual([]);
  await page.getByLabel("Access key").fill("wrong");
  await page.keyboard.press("Enter");
  await page.getByRole("alert").waitFor();
  expect(await pageProblems(page)).toEqual([]);
  await page.getByRole("button", { name: "Deny" }).click();
  await page.waitForURL(done);
  expect(received).toMatchObject([{ error: "access_denied", iss: base }]);
  await page.goto(`${base}/authorize?client_id=nobody`);
  expect(await pageProblems(page)).toEqual([]);
});
