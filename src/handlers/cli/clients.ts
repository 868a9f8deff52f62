import { type Command, InvalidArgumentError } from "commander";
import { mcp } from "../../../schema/http.js";
import { givenName } from "../../../schema/oauth.js";
import { Clients, type ConnectedClient } from "../../runtime/auth/clients.js";
import { destinationOf } from "../../runtime/auth/destination.js";
import { type Config, originOf } from "../../runtime/config.js";
import { localTime } from "../local-time.js";
import { advise, JSON_OPTION, type JsonOption, withServices } from "./run.js";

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

function list(config: Config, options: JsonOption): void {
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
  advise(options, { clients }, [
    row("ID", "APPROVED", "LAST WOKE", "LAST WROTE", "CLIENT"),
    ...clients.map(describe),
    "",
    clients.length > 1
      ? "To end a client's access, run `apocrypha clients revoke <id>`."
      : "No client has signed in. To connect one, run `apocrypha connect`.",
  ]);
}

type AddOptions = JsonOption & { readOnly?: boolean };

async function add(config: Config, name: string, options: AddOptions): Promise<void> {
  const { id, token } = await openClients(config).add(name, options.readOnly === true);
  advise(options, { id, token }, [
    `A token for ${JSON.stringify(name)}, which can ${options.readOnly ? "only read" : "read and write"}. It is shown only this once:`,
    "",
    `  ${token}`,
    "",
    `The client sends it as "Authorization: Bearer <token>". To end it, run \`apocrypha clients revoke ${id}\`.`,
  ]);
}

async function revoke(config: Config, id: string, options: JsonOption): Promise<void> {
  const name = await openClients(config).revoke(id);
  advise(options, { ok: true, id, name }, [
    `Revoked ${JSON.stringify(name)}. It needs your approval or a new token to connect again.`,
  ]);
}

function readName(typed: string): string {
  const { data, error } = givenName.safeParse(typed);
  if (error) throw new InvalidArgumentError(`The name ${error.issues[0]?.message}.`);
  return data;
}

export function addClientsCommands(program: Command): void {
  const clients = program
    .command("clients")
    .description("List connected clients, with when each last woke and wrote")
    .option(...JSON_OPTION)
    .action((options: JsonOption) => withServices(async ({ config }) => list(config, options)));
  clients
    .command("add")
    .description("Make a named token, for a client that cannot open a browser")
    .argument("<name>", "what it is listed and credited as", readName)
    .option("--read-only", "let it read, and nothing else")
    .option(...JSON_OPTION)
    .action((name: string, _: AddOptions, command: Command) =>
      withServices(({ config }) => add(config, name, command.optsWithGlobals<AddOptions>())),
    );
  clients
    .command("revoke")
    .description("End a client's access, at once")
    .argument("<id>", "as `apocrypha clients` shows it")
    .option(...JSON_OPTION)
    .action((id: string, _: JsonOption, command: Command) =>
      withServices(({ config }) => revoke(config, id, command.optsWithGlobals<JsonOption>())),
    );
}
