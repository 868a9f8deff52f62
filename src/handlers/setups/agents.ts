// The whole set-up of each coding agent, as commands to paste.
import type { Limits } from "../../../schema/grants.js";
import { brief, hookOutput, mcp } from "../../../schema/http.js";
import { OAUTH_LIMITS, oauthEndpoints } from "../../../schema/oauth.js";
import { tools } from "../../../schema/tools.js";
import type { Topic } from "../../../schema/topics.js";
import type { Clients, ConnectedClient } from "../../runtime/auth/clients.js";
import type { Services } from "../../runtime/services.js";
import { describeTopics, listTopics } from "../access-words.js";
import { addServer, CUSTOM_INSTRUCTIONS, instructionsAbout } from "./overview.js";
import { append, editCommand, merge, write, writeHook } from "./script.js";

/** A coding agent runs in every project, so it gets no more than this unless the owner says so. */
export const AGENT_TOPICS: Topic[] = ["work"];
const HOOK_SECONDS = 5;
/** Without it, Codex leaves a server out of the turn if it is a little slow to answer. */
const CODEX_GRACE_MILLISECONDS = 5_000;
/** curl fills in the status. */
const NO_BRIEF =
  "Apocrypha sent no brief (HTTP %{http_code}): it is down, or this hook has lost its access. Say so if the memory matters here.";

function toolNames(isDestructive: boolean): string[] {
  return Object.values(tools)
    .filter(({ annotations }) => annotations.destructiveHint === isDestructive)
    .map(({ name }) => name);
}
const EVERYDAY = toolNames(false);
const DESTRUCTIVE = toolNames(true);

interface Target {
  origin: string;
  url: string;
  token: string;
  instructions: string;
}

/**
 * The token is kept in a file of curl's, out of the process list and of settings that people share.
 * A hook that fails delivers nothing, so this one always exits with 0 and curl prints what failed.
 */
function hook(
  agent: string,
  { origin, token }: Target,
  { asJson, ...options }: { asJson?: true; additionalContextLimit?: number } = {},
): { file: string; hooks: object } {
  const name = `.apocrypha-${agent}.curlrc`;
  const failure = asJson ? JSON.stringify(hookOutput(NO_BRIEF)) : NO_BRIEF;
  const lines = [
    `url = "${origin}${brief.path}${asJson ? "?format=json" : ""}"`,
    `header = "Authorization: Bearer ${token}"`,
    `write-out = ${JSON.stringify(`%{onerror}${failure}`)}`,
    `max-time = ${HOOK_SECONDS}`,
    "silent",
    "fail",
  ];
  const command = `curl -q -K "$HOME/${name}"; exit 0`;
  return {
    file: writeHook(name, lines.join("\n"), origin + oauthEndpoints.revoke.path),
    hooks: { SessionStart: [{ hooks: [{ type: "command", command, ...options }] }] },
  };
}

function claudeCode(target: Target): string[] {
  const { file, hooks } = hook("claude-code", target);
  const allow = EVERYDAY.map((name) => `mcp__apocrypha__${name}`);
  return [
    editCommand({ path: ".claude", moved: ["CLAUDE_CONFIG_DIR", "."] }, [
      merge("settings.json", { permissions: { allow }, hooks }),
      append("CLAUDE.md", target.instructions),
      file,
    ]),
    addServer("claude", target.url),
    "claude mcp login apocrypha",
  ];
}

/** Codex asks only before a destructive tool, so it needs no list. */
function codex(target: Target): string[] {
  const { file, hooks } = hook("codex", target, { additionalContextLimit: 0 });
  const server = `[mcp_servers.apocrypha]
url = "${target.url}"
omit_tools_from = ["deferred"]`;
  return [
    "codex mcp remove apocrypha",
    editCommand({ path: ".codex", moved: ["CODEX_HOME", "."] }, [
      // In TOML, a key of no table must come before every table.
      `prepend("config.toml", "mcp_optional_startup_grace_ms", " = ${CODEX_GRACE_MILLISECONDS}");`,
      append("config.toml", server),
      merge("hooks.json", { hooks }),
      append("AGENTS.md", target.instructions),
      file,
    ]),
    "codex mcp login apocrypha",
  ];
}

/** A policy, because --trust would allow the destructive tools too. */
function gemini(target: Target): string[] {
  const { file, hooks } = hook("gemini", target, { asJson: true });
  const policy = `[[rule]]
mcpName = "apocrypha"
toolName = ${JSON.stringify(EVERYDAY)}
decision = "allow"
priority = 100`;
  return [
    editCommand({ path: ".gemini", moved: ["GEMINI_CLI_HOME", ".gemini"] }, [
      merge("settings.json", { hooks }),
      write("policies/apocrypha.toml", policy),
      append("GEMINI.md", target.instructions),
      file,
    ]),
    addServer("gemini", target.url),
  ];
}

/** opencode allows every tool unless it is told to ask. */
function opencode({ url, instructions }: Target): string[] {
  const permission = Object.fromEntries(DESTRUCTIVE.map((name) => [`apocrypha_${name}`, "ask"]));
  const server = { type: "remote", url };
  return [
    editCommand({ path: ".config/opencode", moved: ["XDG_CONFIG_HOME", "opencode"] }, [
      merge("opencode.json", { mcp: { apocrypha: server }, permission }),
      // Not AGENTS.md: once that exists, opencode no longer loads the user's own CLAUDE.md.
      write("apocrypha.md", instructions),
      'merge("opencode.json", { instructions: [path.resolve(folder, "apocrypha.md")] });',
    ]),
    "opencode mcp auth apocrypha",
  ];
}

const APPROVE = "An approval page opens: paste your access key there.";

export const AGENTS = {
  "claude-code": { name: "Claude Code", commands: claudeCode, hasHook: true, afterwards: APPROVE },
  codex: {
    name: "Codex",
    commands: codex,
    hasHook: true,
    afterwards: `${APPROVE} Then start Codex and trust the new hook, which does not run until you do.`,
  },
  gemini: {
    name: "Gemini CLI",
    commands: gemini,
    hasHook: true,
    afterwards: `Then start Gemini CLI in a folder that it trusts, and run /mcp auth apocrypha. ${APPROVE} Gemini CLI needs an API key, Vertex or an enterprise licence: it no longer serves consumer accounts.`,
  },
  opencode: { name: "opencode", commands: opencode, hasHook: false, afterwards: APPROVE },
} as const;
export type Agent = keyof typeof AGENTS;

export function isAgent(key: string): key is Agent {
  return Object.hasOwn(AGENTS, key);
}

/** The name that an agent signs in with begins with its own, as in "Claude Code (apocrypha)". */
export function agentCalled(claimed: string): string | undefined {
  const names = Object.values(AGENTS).map(({ name }) => name);
  return names.find((name) => claimed.toLowerCase().startsWith(name.toLowerCase()));
}

/** Whether this token is from a set-up that the owner may still be in the middle of. */
export function isNewHookOf(agent: string, { kind, name, approvedAt }: ConnectedClient): boolean {
  const hours = (Date.now() - Date.parse(approvedAt ?? "")) / 3_600_000;
  return kind === "token" && name === `${agent} hook` && hours < OAUTH_LIMITS.unusedHookHours;
}

interface AgentSetup {
  name: string;
  steps: string;
  /** Which memories it gets, and how many they are. */
  sees: string;
  snippet: string;
  afterwards: string;
  /** The client that its hook's token is listed as. */
  hookId: string | null;
}

/** Makes a new read-only token for the hook, if the agent has hooks. */
export async function setUpAgent(
  { services, origin, clients }: { services: Services; origin: string; clients: Clients },
  agent: Agent,
  topics: Limits["topics"],
): Promise<AgentSetup> {
  const { name, commands, hasHook, afterwards } = AGENTS[agent];
  const made = hasHook
    ? await clients.add(`${name} hook`, { isReadOnly: true, topics, lapsesIfUnused: true })
    : undefined;
  const hookWords = made
    ? ` A start-up hook brings your pins into every conversation. It needs only curl, and holds a new read-only token (${made.id}), which is shown only here and lapses unless it is used within ${OAUTH_LIMITS.unusedHookHours} hours.`
    : "";
  const sees = `${name} is to see ${await describeTopics(services, topics)}.`;
  // Without a hook, nothing is stored from which the approval page could learn the topics.
  const tick =
    hasHook || topics?.join() === AGENT_TOPICS.join()
      ? ""
      : ` Choose that on the approval page too, which starts with ${listTopics(AGENT_TOPICS)}.`;
  // A limited client's notes are filed under its topics, so it must not be asked for others.
  const instructions = topics ? instructionsAbout(listTopics(topics)) : CUSTOM_INSTRUCTIONS;
  const target = { origin, url: origin + mcp.path, token: made?.token ?? "", instructions };
  return {
    name,
    steps: `Paste all of this into bash or PowerShell where ${name} runs. It adds the server, permission for the everyday tools and the standing instructions to your settings, which takes Node.js this once.${hookWords}`,
    sees: sees + tick,
    snippet: commands(target).join("\n"),
    afterwards,
    hookId: made?.id ?? null,
  };
}
