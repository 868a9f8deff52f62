import { expect, test } from "vitest";
import { serverBehindNginx } from "../../support/deploy/nginx.js";
import { TOKEN } from "../../support/process.js";

test("carries the privacy page, the icon, the brief and a page for a wrong address", async () => {
  const site = await serverBehindNginx();
  const get = async (path: string, headers = {}) => {
    const response = await site.fetch(site.origin + path, { headers });
    return `${response.status} ${response.headers.get("content-type")}`;
  };
  expect(await get("/privacy")).toMatch(/^200 text\/html/);
  expect(await get("/favicon.ico")).toBe("200 image/x-icon");
  expect(await get("/brief")).toMatch(/^401/);
  expect(await get("/brief", { authorization: `Bearer ${TOKEN}` })).toMatch(/^200 text\/plain/);
  expect(await get("/nowhere", { accept: "text/html" })).toMatch(/^404 text\/html/);
});
