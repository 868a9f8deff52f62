import { expect, test } from "vitest";
import { obtainRefreshToken } from "../../../src/handlers/cli/google-auth.js";
import { loadConfig } from "../../../src/runtime/config.js";
import { CREDENTIALS } from "../../support/google.js";
import { testGoogle } from "../../support/mirror.js";

const UNSET = { GOOGLE_REFRESH_TOKEN: "", GOOGLE_DOC_ID: "" };

test("consent in the browser gives the refresh token", async () => {
  const config = loadConfig({ ...(await testGoogle()).env, ...UNSET });
  const token = await obtainRefreshToken(config, 0, (url) => void fetch(url));
  expect(token).toBe(CREDENTIALS.GOOGLE_REFRESH_TOKEN);
});

test.each([
  [{ error: "access_denied" }, {}, /Access was denied/],
  [{ tokens: { refresh_token: undefined } }, {}, /no refresh token.*Desktop/],
  [{ tokens: { scope: "openid" } }, {}, /was not granted/],
  [{}, { GOOGLE_CLIENT_SECRET: "mistyped" }, /Check .*GOOGLE_CLIENT_SECRET/],
])("%j with %j is explained", async (consent, changed, explanation) => {
  const google = await testGoogle();
  google.consent = consent;
  const config = loadConfig({ ...google.env, ...UNSET, ...changed });
  await expect(obtainRefreshToken(config, 0, (url) => void fetch(url))).rejects.toThrow(
    explanation,
  );
});

test("a busy port is explained", async () => {
  const { env } = await testGoogle();
  const port = Number(new URL(env.GOOGLE_DOCS_URL).port);
  await expect(obtainRefreshToken(loadConfig(env), port, () => undefined)).rejects.toThrow(
    /is in use.*--port 0/,
  );
});
