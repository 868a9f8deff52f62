import fs from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { oauthServer, stopClock } from "../../support/oauth-server.js";

const DAY = 86_400;

test.each(["2099-01-01", "2001-01-01"])(
  "a sign-in while the clock says %s harms nobody else",
  async (wrong) => {
    const pass = stopClock();
    const { signIn, statusWith, refresh } = await oauthServer();
    const steady = await signIn();
    const now = Date.now();
    vi.setSystemTime(wrong);
    const stray = await signIn();
    await refresh(steady.client, steady.tokens.refresh_token);
    vi.setSystemTime(now);

    expect(await statusWith(steady.tokens.access_token)).toBe(200);
    expect((await refresh(steady.client, steady.tokens.refresh_token)).status).toBe(200);
    pass(3_600);
    expect(await statusWith(stray.tokens.access_token)).toBe(401);
    pass(90 * DAY);
    expect((await refresh(stray.client, stray.tokens.refresh_token)).status).toBe(400);
  },
);

test("a small step back ends no token, and one of hours only the access token", async () => {
  const pass = stopClock();
  const { signIn, statusWith, refresh } = await oauthServer();
  const { client, tokens } = await signIn();
  pass(-30);
  expect(await statusWith(tokens.access_token)).toBe(200);
  pass(-DAY / 2);
  expect(await statusWith(tokens.access_token)).toBe(401);
  expect((await refresh(client, tokens.refresh_token)).status).toBe(200);
});

test("expired approvals make room for a new one", async () => {
  const pass = stopClock();
  const { dir, signIn, statusWith } = await oauthServer();
  await signIn();
  const path = join(dir, "GRANTS.json");
  const stored = () => JSON.parse(fs.readFileSync(path, "utf8"));
  const grants = Array(1000).fill(stored().grants[0]);
  fs.writeFileSync(path, JSON.stringify({ ...stored(), grants }));
  pass(90 * DAY);
  expect(await statusWith((await signIn()).tokens.access_token)).toBe(200);
  expect(stored().grants).toHaveLength(1000);
});
