// What this release stores about access, in the hands of the first release, and back again.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { httpCaller } from "../support/clients.js";
import { answerOf, oauthSteps, signIn } from "../support/oauth.js";
import { BIN, cli, serveProcess } from "../support/process.js";
import { tempFolder } from "../support/stores.js";

const FIRST_RELEASE = "b3139a5";

function buildFirstRelease() {
  const cwd = tempFolder();
  const input = execFileSync("git", ["archive", FIRST_RELEASE], { maxBuffer: 2 ** 26 });
  execFileSync("tar", ["-x"], { cwd, input });
  fs.symlinkSync(resolve("node_modules"), join(cwd, "node_modules"));
  execFileSync(process.execPath, ["scripts/build.js"], { cwd });
  return join(cwd, "dist/src/handlers/cli/main.js");
}

test("the first release lets in every ordinary client and no read-only one, and loses neither", async () => {
  const dir = tempFolder();
  const env = { MCP_PUBLIC_HOSTNAME: "memory.example.com" };
  const serve = async (bin: string) => {
    const server = await serveProcess(dir, env, [process.execPath, bin, "serve"]);
    onTestFinished(() => server.stop());
    return { ...server, ...oauthSteps(server.base) };
  };
  const add = async (...args: string[]) =>
    JSON.parse((await cli(dir, ["clients", "add", ...args, "--json"], env)).stdout).token;

  const before = await serve(BIN);
  const full = await signIn(before.base);
  const reader = await before.newClient();
  const approveReader = async () =>
    answerOf(await before.approve(before.authorizeUrl(reader), { read_only: "on" })).code;
  const readerTokens = await (await before.redeem(reader, await approveReader())).json();
  const unusedCode = await approveReader();
  const writers = [full.tokens.access_token, await add("Script")];
  const readers = [readerTokens.access_token, await add("Hook", "--read-only")];
  await before.stop();

  const old = await serve(buildFirstRelease());
  expect((await fetch(`${old.base}/brief`)).status).toBe(404);
  // A refresh makes it rewrite the file, without any key that it does not know.
  expect((await old.refresh(full.client, full.tokens.refresh_token)).status).toBe(200);
  expect(await Promise.all([...writers, ...readers].map(old.statusWith))).toEqual([
    200, 200, 401, 401,
  ]);
  expect((await old.refresh(reader, readerTokens.refresh_token)).status).toBe(400);
  expect((await old.redeem(reader, unusedCode)).status).toBe(400);
  await old.stop();

  const after = await serve(BIN);
  const notes = [...writers, ...readers].map((token, index) =>
    httpCaller(after.base, token)("note", { text: `Fact ${index}.` }),
  );
  expect((await Promise.all(notes)).map(({ text }) => text.includes("read-only"))).toEqual([
    false,
    false,
    true,
    true,
  ]);
});
