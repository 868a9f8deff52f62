import { z } from "zod";
import { givenName } from "../oauth.js";
import { argument, type CommandDefinition, flag, json } from "./define.js";

const CLIENT_KEYS = [
  "claude-code",
  "codex",
  "gemini",
  "opencode",
  "claude",
  "chatgpt",
  "cursor",
  "vscode",
  "inspector",
  "mcp-remote",
] as const;

export const accessCommands = {
  connect: {
    summary: "Print the URL, the secrets and the set-up for each client",
    opens: "memory",
    arguments: {
      client: argument("print this one's whole set-up", z.enum(CLIENT_KEYS).optional()),
    },
    options: { json },
  },
  clients: {
    summary: "List connected clients, with when each last woke and wrote",
    opens: "memory",
    options: { json },
  },
  "clients add": {
    summary: "Make a named token, for a client that cannot open a browser",
    opens: "memory",
    arguments: { name: argument("what it is listed and credited as", givenName) },
    options: { readOnly: flag("let it read, and nothing else"), json },
  },
  "clients revoke": {
    summary: "End a client's access, at once",
    opens: "memory",
    arguments: { id: argument("as `apocrypha clients` shows it", z.string()) },
    options: { json },
  },
} satisfies Record<string, CommandDefinition>;
