// Connecting clients, listing them and ending their access.
import type { Input } from "../../../schema/commands/all.js";
import { calendarUrl, mcp } from "../../../schema/http.js";
import { destinationOf } from "../../runtime/auth/client-id.js";
import { Clients, type ConnectedClient } from "../../runtime/auth/clients.js";
import { type Config, originOf } from "../../runtime/config.js";
import { Refusal } from "../../runtime/errors.js";
import { ensureSecrets } from "../../runtime/own-secrets.js";
import type { Services } from "../../runtime/services.js";
import { CALENDAR_WARNING, describeTopics, listTopics } from "../access-words.js";
import { localTime } from "../local-time.js";
import { AGENT_TOPICS, AGENTS, type Agent, isAgent, setUpAgent } from "../setups/agents.js";
import {
  type ClientSetup,
  CUSTOM_INSTRUCTIONS,
  clientSetups,
  tokenSetup,
} from "../setups/overview.js";
import { type Handler, report, withCommand } from "./terminal.js";

const INSTRUCTIONS = [
  "Paste this into each assistant's custom instructions, so that it wakes:",
  `  ${CUSTOM_INSTRUCTIONS}`,
];

function openClients(config: Config): Clients {
  return new Clients(config.MEMORY_DIR, originOf(config) + mcp.path);
}

function entry({ name, steps, snippet }: ClientSetup): string[] {
  return [name, `  ${steps}`, ...(snippet ? [`    ${snippet}`] : []), ""];
}

async function overview({ config }: Services, options: Input<"connect">): Promise<void> {
  const { bearerToken, accessKey } = await ensureSecrets(config);
  const origin = originOf(config);
  const url = origin + mcp.path;
  const clients = clientSetups(url);
  const data = { url, bearerToken, accessKey, clients, customInstructions: CUSTOM_INSTRUCTIONS };
  report(options, data, [
    `URL:          ${url}`,
    `Your page:    ${origin}/`,
    `Access key:   ${accessKey}`,
    `Static token: ${bearerToken}`,
    "",
    "A client opens an approval page when it first connects: paste the access key there.",
    'One that cannot open a browser sends "Authorization: Bearer <static token>" instead.',
    "",
    ...clients.flatMap(entry),
    `For a coding agent's whole set-up, so that it always wakes, add its name to this command: ${Object.keys(AGENTS).join(", ")}.`,
    "",
    ...INSTRUCTIONS,
  ]);
}

async function setUp(services: Services, agent: Agent, options: Input<"connect">): Promise<void> {
  const origin = originOf(services.config);
  const topics = options.topics ? options.topics.list : AGENT_TOPICS;
  const clients = openClients(services.config);
  const setup = await setUpAgent({ services, origin, clients }, agent, topics);
  const sees = `${setup.sees} To change that, add --topics all, or a list such as --topics work,money.`;
  // As comments, so that the whole output can be pasted.
  const lines = [`# ${sees}`, `# ${setup.steps}`, `# ${setup.afterwards}`, "", setup.snippet];
  report(options, { url: origin + mcp.path, ...setup, topics }, lines);
}

export const connect: Handler<"connect"> = async (services, options) => {
  const { client = "", topics } = options;
  if (isAgent(client)) return setUp(services, client, options);
  if (topics) {
    throw new Refusal(
      "--topics is for a coding agent's set-up. Tick any other client's topics on the approval page.",
    );
  }
  const url = originOf(services.config) + mcp.path;
  const setup = clientSetups(url).find(({ key }) => key === client);
  if (!setup) return overview(services, options);
  const data = { url, ...setup, customInstructions: CUSTOM_INSTRUCTIONS };
  report(options, data, [...entry(setup), ...INSTRUCTIONS]);
};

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

export const listClients: Handler<"clients"> = async ({ config }, options) => {
  const clients = openClients(config).list();
  const when = (time: string | null, otherwise: string): string =>
    time ? localTime(time, config) : otherwise;
  const row = (id: string, ...cells: string[]): string =>
    [id.padEnd(12), ...cells.map((cell) => cell.padEnd(16))].join("  ").trimEnd();
  const describe = (client: ConnectedClient): string => {
    const uses = [client.lastUsedAt, client.lastWokeAt, client.lastWroteAt];
    const times = uses.map((time) => when(time, "never"));
    return row(client.id, when(client.approvedAt, "-"), ...times, whoIs(client));
  };
  report(options, { clients }, [
    row("ID", "APPROVED", "LAST USED", "LAST WOKE", "LAST WROTE", "CLIENT"),
    ...clients.map(describe),
    "",
    clients.length > 1
      ? withCommand("To end a client's access:", "clients revoke <id>")
      : withCommand("No client has signed in. To connect one:", "connect"),
  ]);
};

export const addClient: Handler<"clients add"> = async (services, options) => {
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
};

export const revokeClient: Handler<"clients revoke"> = async ({ config }, options) => {
  const { id } = options;
  const name = await openClients(config).revoke(id);
  report(options, { ok: true, id, name }, [
    `Revoked ${JSON.stringify(name)}. It needs your approval or a new token to connect again.`,
  ]);
};
