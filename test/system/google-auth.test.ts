import { expect, onTestFinished, test, vi } from "vitest";
import { CREDENTIALS } from "../support/google.js";
import { testGoogle } from "../support/mirror.js";
import { BIN, start } from "../support/process.js";

const UNSET = { GOOGLE_REFRESH_TOKEN: "", GOOGLE_DOC_ID: "" };

test.each([
  ["y\n", ["GOOGLE_DOC_ID=doc-2"]],
  ["", []],
])("it prints the settings, and on the answer %j creates a Doc or not", async (answer, more) => {
  const google = await testGoogle();
  const command = [process.execPath, BIN, "google-auth", "--port", "0"];
  const { child, output, finished } = start(command, { ...google.env, ...UNSET });
  onTestFinished(() => void child.kill());
  child.stdin.end(answer);
  const url = new URL(await vi.waitFor(() => /^http:.*\n/m.exec(output.stdout)[0], 20_000));
  expect(Object.fromEntries(url.searchParams)).toEqual({
    client_id: CREDENTIALS.GOOGLE_CLIENT_ID,
    redirect_uri: expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+\/oauth2callback$/),
    response_type: "code",
    scope: "https://www.googleapis.com/auth/documents",
    access_type: "offline",
    prompt: "consent",
    state: expect.stringMatching(/^.{32}$/),
    code_challenge: expect.any(String),
    code_challenge_method: "S256",
  });
  const stranger = await fetch(`${url.searchParams.get("redirect_uri")}?code=x&state=other`);
  expect(stranger.status).toBe(400);
  expect(await (await fetch(url)).text()).toContain("close this tab");
  const { code, stdout } = await finished;
  expect(code).toBe(0);
  const settings = Object.entries(CREDENTIALS).map((setting) => setting.join("="));
  expect(stdout.match(/^GOOGLE_\w+=.*/gm)).toEqual([...settings, ...more]);
  expect(google.callsOf("create")).toHaveLength(more.length);
});
