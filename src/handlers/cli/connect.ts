import type { Input } from "../../../schema/commands/all.js";
import { mcp } from "../../../schema/http.js";
import { originOf } from "../../runtime/config.js";
import { Refusal } from "../../runtime/errors.js";
import { ensureSecrets } from "../../runtime/own-secrets.js";
import type { Services } from "../../runtime/services.js";
import { AGENT_TOPICS, AGENTS, type Agent, isAgent, setUpAgent } from "../setups/agents.js";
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

export async function connect(services: Services, options: Input<"connect">): Promise<void> {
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
}
