// Gemini CLI's hook, which must print JSON whatever happens, in each shell and with the real curl.
import fs from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { cli, start } from "../support/process.js";
import { testServer } from "../support/server.js";
import { storeWith, tempFolder } from "../support/stores.js";

const PIN = '월세는 "92만" 원, $HOME.';

test.each([
  ["bash", ["bash", "-c"]],
  ["PowerShell", [resolve(".tools/conda/bin/pwsh"), "-NoProfile", "-Command"]],
])("in %s, the hook gives the brief, or says why there is none", async (_, shell) => {
  const { dir, base, close } = await testServer(storeWith([`[pin] [topic work] ${PIN}`]));
  const HOME = join(tempFolder(), "Mina's home");
  fs.mkdirSync(HOME);
  const run = (command: string) =>
    start([...shell, command], { HOME, GEMINI_CLI_HOME: "", POWERSHELL_TELEMETRY_OPTOUT: "1" })
      .finished;
  const printed = await cli(dir, ["connect", "gemini", "--json"], { PORT: new URL(base).port });
  const { snippet, hookId } = JSON.parse(printed.stdout);
  await run(/echo '.*' \| node -/s.exec(snippet)[0]);
  const { hooks } = JSON.parse(fs.readFileSync(join(HOME, ".gemini/settings.json"), "utf8"));
  const context = async () => {
    const { code, stdout, stderr } = await run(hooks.SessionStart[0].hooks[0].command);
    expect([code, stderr]).toEqual([0, ""]);
    return JSON.parse(stdout).hookSpecificOutput.additionalContext;
  };

  expect(await context()).toContain(PIN);
  expect(fs.statSync(join(HOME, ".apocrypha-gemini.curlrc")).mode & 0o777).toBe(0o600);
  await cli(dir, ["clients", "revoke", hookId]);
  expect(await context()).toMatch(/^Apocrypha sent no brief \(HTTP 401\)/);
  await close();
  expect(await context()).toMatch(/^Apocrypha sent no brief \(HTTP 000\)/);
});
