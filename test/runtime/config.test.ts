import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadConfig, originOf } from "../../src/runtime/config.js";
import { ensureSecrets } from "../../src/runtime/own-secrets.js";
import { TOKEN } from "../support/process.js";
import { tempFolder } from "../support/stores.js";

test.each([
  [{}, "http://127.0.0.1:8787"],
  [{ PORT: " 9000\r", MCP_PUBLIC_HOSTNAME: "" }, "http://127.0.0.1:9000"],
  [{ MCP_PUBLIC_HOSTNAME: "Memory.Example.com" }, "https://memory.example.com"],
  [{ MCP_PUBLIC_HOSTNAME: "https://memory.example.com/mcp/" }, "https://memory.example.com"],
  [{ MCP_PUBLIC_HOSTNAME: "memory.example.com:8443" }, "https://memory.example.com:8443"],
])("%j gives the origin %s", (env, origin) => {
  expect(originOf(loadConfig(env))).toBe(origin);
});

test.each([
  ["MEMORY_DIR", "no-such-folder"],
  ["MEMORY_DIR", "package.json"],
  ["PORT", "65536"],
  ["PORT", "eighty"],
  ["MCP_BEARER_TOKEN", "fifteen-letters"],
  ["OAUTH_ACCESS_KEY", TOKEN],
  ["MCP_PUBLIC_HOSTNAME", "two words"],
  ["APOCRYPHA_TIME_ZONE", "Mars/Olympus"],
  ["APOCRYPHA_OWNER", "x".repeat(61)],
  ["OAUTH_REFRESH_GRACE_SECONDS", "-1"],
  ["GOOGLE_DOCS_URL", "docs"],
])("%s=%s stops the start with one line naming it", (name, value) => {
  const load = () => loadConfig({ MCP_BEARER_TOKEN: TOKEN, [name]: value });
  expect(load).toThrow(new RegExp(`^${name} must [^\\n]+$`));
});

test("the example file's placeholders stop the start", () => {
  const example = fs.readFileSync("deploy/apocrypha.env.example", "utf8");
  const env = Object.fromEntries(
    [...example.matchAll(/^(\w+)=(.*)$/gm)].map((line) => line.slice(1)),
  );
  expect(() => loadConfig(env)).toThrow(
    /MCP_BEARER_TOKEN[^]*OAUTH_ACCESS_KEY[^]*MCP_PUBLIC_HOSTNAME/,
  );
});

test("secrets are generated once, and a damaged file is not overwritten", async () => {
  const dir = tempFolder();
  const ensure = () => ensureSecrets(loadConfig({ MEMORY_DIR: dir }));
  const [one, other] = await Promise.all([ensure(), ensure()]);
  expect(one).toEqual(other);
  expect(one.accessKey).not.toBe(one.bearerToken);
  fs.writeFileSync(join(dir, "SECRETS.json"), "{");
  await expect(ensure()).rejects.toThrow("SECRETS.json is damaged");
});
