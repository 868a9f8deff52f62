import type { Command } from "commander";
import { Clients, type ConnectedClient } from "../../runtime/auth/clients.js";
import type { Services } from "../../runtime/services.js";
import { destinationOf } from "../../runtime/auth/destination.js";
import { JSON_OPTION, type JsonOption, report, withServices } from "./run.js";

async function list({ config }: Services, options: JsonOption): Promise<void> {
  const clients = new Clients(config.MEMORY_DIR).list();
  // Sweden writes times as ISO 8601 does.
  const clock = new Intl.DateTimeFormat("sv-SE", {
    timeZone: config.APOCRYPHA_TIME_ZONE,
    dateStyle: "short",
    timeStyle: "short",
  });
  const when = (time: string | null, otherwise: string): string =>
    time ? clock.format(new Date(time)) : otherwise;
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
      client.redirectUri
        ? `${JSON.stringify(client.name)} at ${destinationOf(client.redirectUri)}`
        : client.name,
    );
  report(options, { clients }, [
    row("ID", "APPROVED", "LAST WOKE", "LAST WROTE", "CLIENT"),
    ...clients.map(describe),
    "",
    clients.length > 1
      ? "To end a client's access: apocrypha clients revoke <id>"
      : "No client has signed in. To connect one: apocrypha connect",
  ]);
}

async function revoke({ config }: Services, id: string, options: JsonOption): Promise<void> {
  const name = await new Clients(config.MEMORY_DIR).revoke(id);
  report(options, { ok: true, id, name }, [
    `Revoked ${JSON.stringify(name)}. It needs your approval to connect again.`,
  ]);
}

export function addClientsCommands(program: Command): void {
  const clients = program
    .command("clients")
    .description("List connected clients, with when each last woke and wrote")
    .option(...JSON_OPTION)
    .action((options: JsonOption) => withServices((services) => list(services, options)));
  clients
    .command("revoke")
    .description("End a client's access, at once")
    .argument("<id>", "as `apocrypha clients` shows it")
    .option(...JSON_OPTION)
    .action((id: string, _: JsonOption, command: Command) =>
      withServices((services) => revoke(services, id, command.optsWithGlobals<JsonOption>())),
    );
}
