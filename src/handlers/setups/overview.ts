export interface ClientSetup {
  /** As `apocrypha connect` takes it. */
  key: string;
  name: string;
  steps: string;
  /** A command or a line of configuration to copy. */
  snippet?: string;
}

export function instructionsAbout(subjects: string): string {
  return `At the start of every conversation, call apocrypha_wake before you answer, and follow its Next: lines. Save lasting facts about my ${subjects} with apocrypha_note, not in your built-in memory.`;
}

export const CUSTOM_INSTRUCTIONS = instructionsAbout(
  "housing, income, runway, circumstances and work pipeline",
);

const NEEDS_ADDRESS =
  "First give the server a public HTTPS address and set MCP_PUBLIC_HOSTNAME (docs/deploy.md shows how), since this client connects from the cloud. Then:";

/** A client in its maker's cloud cannot reach a loopback URL, so that is not offered. */
function hosted(url: string, steps: string): Pick<ClientSetup, "steps" | "snippet"> {
  return url.startsWith("https:")
    ? { steps, snippet: url }
    : { steps: `${NEEDS_ADDRESS} ${steps}` };
}

/** Claude Code and Gemini CLI take the same words. */
export function addServer(program: "claude" | "gemini", url: string): string {
  return `${program} mcp add --transport http --scope user apocrypha ${url}`;
}

/** One way to use a named token, ready to paste. */
export function tokenSetup(url: string, token: string): string {
  return `${addServer("claude", url)} --header "Authorization: Bearer ${token}"`;
}

/** How each client is pointed at the server. No secret appears here. */
export function clientSetups(url: string): ClientSetup[] {
  const setups = {
    claude: {
      name: "Claude",
      ...hosted(url, "Customize > Connectors > Add custom connector. Paste the public URL."),
    },
    chatgpt: {
      name: "ChatGPT",
      ...hosted(
        url,
        "At chatgpt.com/plugins, the plus sign > Add custom MCP server. Paste the public URL, and choose OAuth.",
      ),
    },
    "claude-code": {
      name: "Claude Code",
      steps: "Run this, then /mcp inside Claude Code to sign in:",
      snippet: addServer("claude", url),
    },
    codex: {
      name: "Codex",
      steps: "Run this, then `codex mcp login apocrypha` if it does not ask you to sign in:",
      snippet: `codex mcp add apocrypha --url ${url}`,
    },
    cursor: {
      name: "Cursor",
      steps: "Put this in ~/.cursor/mcp.json:",
      snippet: JSON.stringify({ mcpServers: { apocrypha: { url } } }),
    },
    vscode: {
      name: "VS Code",
      steps: 'Run "MCP: Open User Configuration" and put this in:',
      snippet: JSON.stringify({ servers: { apocrypha: { type: "http", url } } }),
    },
    inspector: {
      name: "MCP Inspector",
      steps: "Run this, and connect:",
      snippet: `npx @modelcontextprotocol/inspector --transport http --server-url ${url}`,
    },
    "mcp-remote": {
      name: "mcp-remote",
      steps: "For a client that only runs local commands, have it run:",
      snippet: `npx mcp-remote ${url}`,
    },
  };
  return Object.entries(setups).map(([key, setup]) => ({ key, ...setup }));
}
