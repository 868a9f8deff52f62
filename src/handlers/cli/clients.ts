import type { Input } from "../../../schema/commands/all.js";
import { calendarUrl, mcp } from "../../../schema/http.js";
import { Clients, type ConnectedClient } from "../../runtime/auth/clients.js";
import { destinationOf } from "../../runtime/auth/client-id.js";
import { type Config, originOf } from "../../runtime/config.js";
import type { Services } from "../../runtime/services.js";
import { CALENDAR_WARNING, describeTopics, listTopics } from "../access-words.js";
import { localTime } from "../local-time.js";
import { tokenSetup } from "../setups/overview.js";
import { report, withCommand } from "./output.js";

export function openClients(config: Config): Clients {
  return new Clients(config.MEMORY_DIR, originOf(config) + mcp.path);
}

function whoIs(client: ConnectedClient): string {
  const { kind, name, redirectUri, readOnly, topics, isWaiting, canConnect } = client;
  if (kind === "static") return name;
  const who =
    JSON.stringify(name) + (redirectUri ? ` at ${destinationOf(redirectUri)}` : `, a ${kind}`);
  if (!canConnect) return `${who}, cannot get in: approved under another MCP_PUBLIC_HOSTNAME`;
  const remarks = [
    readOnly && kind !== "calendar" && "read-only",
    topics && `only ${listTopics(topics)}`,
    isWaiting && (kind === "oauth" ? "has not signed in yet" : "lapses unless it is used"),
  ];
  return [who, ...remarks].filter(Boolean).join(", ");
}

export async function listClients({ config }: Services, options: Input<"clients">): Promise<void> {
  const clients = openClients(config).list();
  const when = (time: string | null, otherwise: string): string =>
    time ? localTime(time, config) : otherwise;
  const row = (id: string, ...cells: string[]): string =>
    [id.padEnd(12), ...cells.map((cell) => cell.padEnd(16))].join("  ").trimEnd();
  const describe = (client: ConnectedClient): string =>
    row(
      client.id,
      when(client.approvedAt, "-"),
      when(client.lastUsedAt, "never"),
      when(client.lastWokeAt, "never"),
      when(client.lastWroteAt, "never"),
      whoIs(client),
    );
  report(options, { clients }, [
    row("ID", "APPROVED", "LAST USED", "LAST WOKE", "LAST WROTE", "CLIENT"),
    ...clients.map(describe),
    "",
    clients.length > 1
      ? withCommand("To end a client's access:", "clients revoke <id>")
      : withCommand("No client has signed in. To connect one:", "connect"),
  ]);
}

export async function addClient(services: Services, options: Input<"clients add">): Promise<void> {
  const { name, readOnly: isReadOnly, calendar } = options;
  const topics = options.topics?.list ?? null;
  const origin = originOf(services.config);
  const kind = calendar ? "calendar" : "token";
  const sees = await describeTopics(services, topics);
  const { id, token } = await openClients(services.config).add(name, { kind, isReadOnly, topics });
  const ending = withCommand("To end it:", `clients revoke ${id}`);
  if (calendar) {
    const url = calendarUrl(origin, token);
    return report(options, { id, url }, [
      `A calendar for ${JSON.stringify(name)}, with the dates of ${sees}. Its address is shown only this once:`,
      `\n  ${url}\n`,
      `Subscribe to it in your calendar. ${CALENDAR_WARNING} ${ending}`,
    ]);
  }
  report(options, { id, token }, [
    `A ${isReadOnly ? "read-only" : "read-and-write"} token for ${JSON.stringify(name)}, which sees ${sees}. It is shown only this once:`,
    `\n  ${token}\n`,
    `The client sends it as "Authorization: Bearer <token>". For Claude Code, run:`,
    `  ${tokenSetup(origin + mcp.path, token)}`,
    ending,
  ]);
}

export async function revokeClient(
  { config }: Services,
  options: Input<"clients revoke">,
): Promise<void> {
  const { id } = options;
  const name = await openClients(config).revoke(id);
  report(options, { ok: true, id, name }, [
    `Revoked ${JSON.stringify(name)}. It needs your approval or a new token to connect again.`,
  ]);
}
