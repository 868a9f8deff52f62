// Run inside a network namespace: an owner pastes the printed set-up into a shell, approves the
// sign-in, and talks to the real client twice, with the server up and then down. Prints what happened.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { oauthSteps } from "../oauth.js";
import { BIN, cli, serveProcess } from "../process.js";
import { standInModel } from "./model.js";

const [agent, shell, identity, dir, home] = process.argv.slice(2);
const tool = (path: string) => fileURLToPath(new URL(`../../../.tools/${path}`, import.meta.url));

// These programs contact their makers, so they never start where they could.
const links = JSON.parse(execFileSync("ip", ["-json", "link"], { encoding: "utf8" }));
if (links.some(({ ifname, flags }) => ifname !== "lo" && flags.includes("UP"))) {
  throw new Error("This must run in a network namespace that has only loopback.");
}
execFileSync("ip", ["link", "set", "lo", "up"]);

const PATH = [
  tool(`agents/node_modules/@anthropic-ai/claude-code-linux-${process.arch}`),
  tool("agents/node_modules/.bin"),
  dirname(process.execPath),
  "/usr/bin",
  "/bin",
].join(delimiter);

async function run([program, ...args]: string[], env = {}, onOutput?: (all: string) => void) {
  const child = spawn(program, args, {
    cwd: home,
    env: {
      PATH,
      HOME: home,
      BROWSER: "true",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      ...env,
    },
    timeout: 60_000,
  });
  if (!onOutput) child.stdin.end();
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      output += text;
      onOutput?.(output);
    });
  }
  const [code] = await once(child, "close");
  if (code !== 0) throw new Error(`${program} ended with ${code}:\n${output}`);
}

/** Only where the model is: everything about Apocrypha comes from the paste. */
const TALK = {
  "claude-code": (base: string) =>
    run(["claude", "-p", "hello"], {
      ANTHROPIC_BASE_URL: base,
      ANTHROPIC_API_KEY: "invented",
      // It hides tools behind a search in ordinary use, but not with another base URL.
      ENABLE_TOOL_SEARCH: "true",
    }),
  codex: (base: string) =>
    run(
      [
        ..."codex exec --skip-git-repo-check --dangerously-bypass-hook-trust".split(" "),
        ...[
          'model_provider="x"',
          `model_providers.x={name="x",base_url="${base}/v1",env_key="KEY",wire_api="responses"}`,
          "analytics.enabled=false",
          "check_for_update_on_startup=false",
        ].flatMap((setting) => ["-c", setting]),
        "hello",
      ],
      { KEY: "invented" },
    ),
};

async function talk(onlyListens = false) {
  const { base, turn } = await standInModel(onlyListens);
  await TALK[agent](base);
  return turn;
}

/** Leaves the topics as the page has ticked them, and follows the answer to the client. */
async function approveAsOffered(base: string, url: string) {
  const { open, approve } = oauthSteps(base);
  const ticked = (await (await open(url)).text()).matchAll(/name="topics" value="(\w+)" checked/g);
  const { headers } = await approve(url, { topics: [...ticked].map(([, topic]) => topic).join() });
  return fetch(headers.get("location"), { redirect: "manual" });
}

async function paste(base: string) {
  const { stdout } = await cli(dir, ["connect", agent], { PORT: new URL(base).port });
  fs.writeFileSync(join(home, "pasted.ps1"), stdout);
  const command = shell === "bash" ? "bash" : `"${tool("conda/bin/pwsh")}" -NoProfile -File`;
  // Signing in takes a terminal, which `script` supplies.
  const inTerminal = ["script", "-qec", `stty cols 2000; ${command} pasted.ps1`, "/dev/null"];
  let approval: Promise<Response> | undefined;
  await run(inTerminal, { POWERSHELL_TELEMETRY_OPTOUT: "1" }, (output) => {
    const url = /(http:[\d./:]+\/authorize\?[!-~]+)[^!-~]/.exec(output)?.[1];
    if (!url) return;
    approval ??= approveAsOffered(base, url);
  });
  await approval;
}

const preload =
  identity === "registration" ? ["--import", new URL("no-documents.js", import.meta.url).href] : [];
const server = await serveProcess(dir, { APOCRYPHA_TIME_ZONE: "UTC" }, [
  process.execPath,
  ...preload,
  BIN,
  "serve",
]);
let up: object;
try {
  await paste(server.base);
  up = await talk();
} finally {
  await server.stop();
}
console.log(JSON.stringify({ up, down: await talk(true) }));
