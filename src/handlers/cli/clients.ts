import type { Input } from "../../../schema/commands/all.js";
import { mcp } from "../../../schema/http.js";
import { Clients, type ConnectedClient } from "../../runtime/auth/clients.js";
import { destinationOf } from "../../runtime/auth/destination.js";
import { type Config, originOf } from "../../runtime/config.js";
import type { Services } from "../../runtime/services.js";
import { localTime } from "../local-time.js";
import { report, withCommand } from "./output.js";

export function openClients(config: Config): Clients {
  return new Clients(config.MEMORY_DIR, originOf(config) + mcp.path);
}

function whoIs({ kind, name, redirectUri, readOnly, canConnect }: ConnectedClient): string {
  if (kind === "static") return name;
  const door = redirectUri ? ` at ${destinationOf(redirectUri)}` : ", a token";
  const limit = readOnly ? ", read-only" : "";
  const lockedOut = ", cannot get in: approved under another MCP_PUBLIC_HOSTNAME";
  return JSON.stringify(name) + door + (canConnect ? limit : lockedOut);
}

export async function listClients({ config }: Services, options: Input<"clients">): Promise<void> {
  const clients = openClients(config).list();
  const when = (time: string | null, otherwise: string): string =>
    time ? localTime(time, config) : otherwise;
  const row = (id: string, ...cells: string[]): string =>
    id.padEnd(14) +
    cells
      .map((cell) => cell.padEnd(18))
      .join("")
      .trimEnd();
  const describe = (client: ConnectedClient): string =>
    row(
      client.id,
      when(client.approvedAt, "-"),
      when(client.lastWokeAt, "never"),
      when(client.lastWroteAt, "never"),
      whoIs(client),
    );
  report(options, { clients }, [
    row("ID", "APPROVED", "LAST WOKE", "LAST WROTE", "CLIENT"),
    ...clients.map(describe),
    "",
    clients.length > 1
      ? withCommand("To end a client's access:", "clients revoke <id>")
      : withCommand("No client has signed in. To connect one:", "connect"),
  ]);
}

export async function addClient(
  { config }: Services,
  options: Input<"clients add">,
): Promise<void> {
  const { name } = options;
  const { id, token } = await openClients(config).add(name, options.readOnly === true);
  report(options, { id, token }, [
    `A token for ${JSON.stringify(name)}, which can ${options.readOnly ? "only read" : "read and write"}. It is shown only this once:`,
    "",
    `  ${token}`,
    "",
    withCommand(
      'The client sends it as "Authorization: Bearer <token>". To end it:',
      `clients revoke ${id}`,
    ),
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
