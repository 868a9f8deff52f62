export interface ClientSetup {
  name: string;
  steps: string;
  /** A command or a line of configuration to copy. */
  snippet?: string;
}

export const CUSTOM_INSTRUCTIONS =
  "At the start of every conversation, call apocrypha_wake before you answer, and follow its Next: lines. Save lasting facts about my housing, income, runway, circumstances and work pipeline with apocrypha_note, not in your built-in memory.";

/** How each client is pointed at the server. No secret appears here. */
export function clientSetups(url: string): ClientSetup[] {
  const reach = url.startsWith("https:")
    ? ""
    : " It connects from the cloud, so first give the server a public address and set MCP_PUBLIC_HOSTNAME.";
  return [
    {
      name: "Claude",
      steps: `Settings > Connectors > Add custom connector. Paste the URL and leave client ID and secret blank.${reach}`,
      snippet: url,
    },
    {
      name: "ChatGPT",
      steps: `Settings > Apps > Create (turn on developer mode if it is missing). Paste the URL and choose OAuth.${reach}`,
      snippet: url,
    },
    {
      name: "Claude Code",
      steps: "Run this, then /mcp inside Claude Code to sign in:",
      snippet: `claude mcp add --transport http --scope user apocrypha ${url}`,
    },
    {
      name: "Codex",
      steps: "Run this, then `codex mcp login apocrypha` if it does not ask you to sign in:",
      snippet: `codex mcp add apocrypha --url ${url}`,
    },
    {
      name: "Cursor",
      steps: "Put this in ~/.cursor/mcp.json:",
      snippet: JSON.stringify({ mcpServers: { apocrypha: { url } } }),
    },
    {
      name: "VS Code",
      steps: 'Run "MCP: Open User Configuration" and put this in:',
      snippet: JSON.stringify({ servers: { apocrypha: { type: "http", url } } }),
    },
    {
      name: "MCP Inspector",
      steps: "Run this, and connect:",
      snippet: `npx @modelcontextprotocol/inspector --transport http --server-url ${url}`,
    },
    {
      name: "mcp-remote",
      steps: "For a client that only runs local commands, have it run:",
      snippet: `npx mcp-remote ${url}`,
    },
  ];
}
