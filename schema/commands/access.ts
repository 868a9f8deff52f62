import { z } from "zod";
import type { Limits } from "../grants.js";
import { givenName, topicLimit } from "../oauth.js";
import { argument, type CommandDefinition, flag, json, type Parameter } from "./define.js";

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

/** The list is wrapped, since commander would turn the null of "all" into an empty text. */
function topics(description: string): Parameter<{ list: Limits["topics"] } | undefined> {
  const schema = topicLimit.transform((list) => ({ list })).optional();
  return { takes: "list", description, schema };
}

export const accessCommands = {
  connect: {
    summary: "Print the URL, the secrets and the set-up for each client",
    opens: "memory",
    arguments: {
      client: argument("print this one's whole set-up", z.enum(CLIENT_KEYS).optional()),
    },
    options: {
      topics: topics("what a coding agent may see: work by default, a list, or all"),
      json,
    },
  },
  clients: {
    summary: "List connected clients, with what each may do and when it was last used",
    opens: "memory",
    options: { json },
  },
  "clients add": {
    summary: "Make a named token, for a client that cannot open a browser",
    opens: "memory",
    arguments: { name: argument("what it is listed and credited as", givenName) },
    options: {
      readOnly: flag("let it read, and nothing else"),
      topics: topics("let it see only these, such as work,money"),
      calendar: flag("make an address for a calendar to subscribe to, instead of a token"),
      json,
    },
  },
  "clients revoke": {
    summary: "End a client's access, at once",
    opens: "memory",
    arguments: { id: argument("as `apocrypha clients` shows it", z.string()) },
    options: { json },
  },
} satisfies Record<string, CommandDefinition>;
