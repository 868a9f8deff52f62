import { execFile } from "node:child_process";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { Clients } from "../../../src/runtime/auth/clients.js";
import { AGENTS, setUpAgent } from "../../../src/handlers/setups/agents.js";
import { clientSetups } from "../../../src/handlers/setups/overview.js";
import { oauthServer } from "../../support/oauth-server.js";
import { tempFolder } from "../../support/stores.js";

const ORIGIN = "https://memory.example.com";

/** A home folder with these files, and a way to run a set-up's edits in it. */
async function machine(files: Record<string, string> = {}) {
  const home = tempFolder();
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(home, name)), { recursive: true });
    fs.writeFileSync(join(home, name), text);
  }
  const { dir, base: origin, services, statusWith, close } = await oauthServer();
  const clients = new Clients(dir, `${origin}/mcp`);
  const snippetOf = async (agent) =>
    (await setUpAgent({ services, origin, clients }, agent, ["work"])).snippet;
  const paste = (snippet: string, more = {}) =>
    new Promise((resolve) => {
      const env = { HOME: home, USERPROFILE: home, ...more };
      const { stdin } = execFile(process.execPath, ["-"], { env }, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, stderr }),
      );
      stdin.end(/echo '([^']*)' \| node -/.exec(snippet)[1]);
    });
  const setUp = async (agent, more = {}) => paste(await snippetOf(agent), more);
  return {
    home,
    clients,
    snippetOf,
    setUp,
    paste,
    statusWith,
    close,
    read: (name) => fs.readFileSync(join(home, name), "utf8"),
  };
}

test.each(Object.keys(AGENTS))(
  "the set-up of %s holds nothing that a shell would alter",
  async (agent) => {
    const snippet = await (await machine()).snippetOf(agent);
    expect(snippet.match(/'/g)).toHaveLength(2);
    expect(snippet).not.toMatch(/\\[^"]|[^\n -~]/);
  },
);

test("a set-up keeps the settings that are there, and a second run adds nothing", async () => {
  const own = { hooks: [{ type: "command", command: "curl wttr.in" }] };
  const settings = { model: "é", permissions: { allow: ["Read"] }, hooks: { SessionStart: [own] } };
  const { setUp, read, clients } = await machine({
    ".claude/settings.json": `\ufeff${JSON.stringify(settings)}\r\n`,
    ".claude/CLAUDE.md": "Be brief.",
  });
  await setUp("claude-code");
  await setUp("claude-code");
  const everyday = ["wake", "note", "sleep", "recall", "zoom", "search", "list", "label"];
  expect(JSON.parse(read(".claude/settings.json"))).toEqual({
    model: "é",
    permissions: {
      allow: ["Read", ...everyday.map((name) => `mcp__apocrypha__apocrypha_${name}`)],
    },
    hooks: { SessionStart: [own, expect.anything()] },
  });
  expect(read(".claude/CLAUDE.md")).toMatch(/^Be brief\.\r?\nAt the start .*\r?\n$/);
  expect(clients.list()[0]).toMatchObject({ name: "Claude Code hook", readOnly: true });
});

test("a set-up ends the token that it overwrites, and no other machine's", async () => {
  const { snippetOf, paste, statusWith, close } = await machine();
  const snippets = [];
  for (let n = 0; n < 4; n++) snippets.push(await snippetOf("codex"));
  const [elsewhere, first, second, third] = snippets;
  const statusOf = (snippet) => statusWith(/Bearer (\S+)"/.exec(snippet)[1]);
  for (const snippet of [first, second, second]) await paste(snippet);
  expect(await Promise.all([elsewhere, first, second].map(statusOf))).toEqual([200, 401, 200]);
  await close();
  expect(await paste(third)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Revoke the earlier hook"),
  });
});

test("settings that are not plain JSON are left as they are, and named", async () => {
  const text = '{ // mine\n "theme": "dark" }';
  const { setUp, read } = await machine({ ".gemini/settings.json": text });
  expect(await setUp("gemini")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/edit it by hand.*settings\.json/),
  });
  expect(read(".gemini/settings.json")).toBe(text);
});

test("Codex's top-level key goes above the tables, in the folder that CODEX_HOME names", async () => {
  const { home, setUp, read } = await machine({
    "elsewhere/config.toml": "[tui]\nanimations = false",
  });
  await setUp("codex", { CODEX_HOME: join(home, "elsewhere") });
  expect(read("elsewhere/config.toml")).toMatch(
    /^mcp_optional_startup_grace_ms = 5000\s+\[tui\]\nanimations = false\s+\[mcp_servers\.apocrypha\]/,
  );
});

test("opencode asks before forget and withdraw, and keeps a rule for all else", async () => {
  const name = ".config/opencode/opencode.json";
  const { setUp, read, clients } = await machine({ [name]: '{"permission":"allow"}' });
  await setUp("opencode");
  expect(JSON.parse(read(name)).permission).toEqual({
    "*": "allow",
    apocrypha_apocrypha_forget: "ask",
    apocrypha_apocrypha_withdraw: "ask",
  });
  expect(clients.list()).toHaveLength(1);
});

test("opencode gets its instructions without an AGENTS.md, which would displace CLAUDE.md", async () => {
  const name = ".config/opencode/opencode.json";
  const { home, setUp, read } = await machine({ [name]: '{"instructions":["style.md"]}' });
  await setUp("opencode");
  await setUp("opencode");
  const added = join(home, ".config/opencode/apocrypha.md");
  expect(JSON.parse(read(name)).instructions).toEqual(["style.md", added]);
  expect(fs.readFileSync(added, "utf8")).toContain("Save lasting facts about my work with");
  expect(fs.readdirSync(dirname(added)).sort()).toEqual(["apocrypha.md", "opencode.json"]);
});

test("Claude and ChatGPT are offered only a public address", () => {
  for (const setup of clientSetups("http://127.0.0.1:8787/mcp").slice(0, 2)) {
    expect(setup.steps).toMatch(/^First give the server a public/);
    expect(JSON.stringify(setup)).not.toContain("127.0.0.1");
  }
  expect(clientSetups(`${ORIGIN}/mcp`)[0]).toMatchObject({
    steps: expect.stringMatching(/^Customize/),
    snippet: `${ORIGIN}/mcp`,
  });
});
