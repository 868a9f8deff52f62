import type { Input } from "../../../schema/commands/all.js";
import { mcp } from "../../../schema/http.js";
import { originOf } from "../../runtime/config.js";
import { Refusal } from "../../runtime/errors.js";
import { ensureSecrets } from "../../runtime/own-secrets.js";
import type { Services } from "../../runtime/services.js";
import { AGENT_TOPICS, AGENTS, isAgent, setUpAgent } from "../setups/agents.js";
import { type ClientSetup, CUSTOM_INSTRUCTIONS, clientSetups } from "../setups/overview.js";
import { openClients } from "./clients.js";
import { report } from "./output.js";

const INSTRUCTIONS = [
  "Paste this into each assistant's custom instructions, so that it wakes:",
  `  ${CUSTOM_INSTRUCTIONS}`,
];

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

async function oneClient(
  services: Services,
  key: string,
  options: Input<"connect">,
): Promise<void> {
  const { config } = services;
  const origin = originOf(config);
  const url = origin + mcp.path;
  if (isAgent(key)) {
    const topics = options.topics ? options.topics.list : AGENT_TOPICS;
    const setup = await setUpAgent({ services, origin, clients: openClients(config) }, key, topics);
    const sees = `${setup.sees} To change that, add --topics all, or a list such as --topics work,money.`;
    // As comments, so that the whole output can be pasted.
    const lines = [`# ${sees}`, `# ${setup.steps}`, `# ${setup.afterwards}`, "", setup.snippet];
    return report(options, { url, ...setup, topics }, lines);
  }
  const setups = clientSetups(url).filter((setup) => setup.key === key);
  const data = { url, ...setups[0], customInstructions: CUSTOM_INSTRUCTIONS };
  report(options, data, [...setups.flatMap(entry), ...INSTRUCTIONS]);
}

export function connect(services: Services, options: Input<"connect">): Promise<void> {
  const { client, topics } = options;
  if (topics && !isAgent(client ?? "")) {
    throw new Refusal(
      "--topics is for a coding agent's set-up. Tick any other client's topics on the approval page.",
    );
  }
  return client ? oneClient(services, client, options) : overview(services, options);
}
