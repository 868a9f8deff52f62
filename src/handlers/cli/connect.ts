import type { Command } from "commander";
import { mcp } from "../../../schema/http.js";
import { originOf } from "../../runtime/config.js";
import { ensureSecrets } from "../../runtime/secrets.js";
import type { Services } from "../../runtime/services.js";
import { CUSTOM_INSTRUCTIONS, clientSetups } from "../client-setups.js";
import { JSON_OPTION, type JsonOption, report, withServices } from "./run.js";

async function connect({ config, store }: Services, options: JsonOption): Promise<void> {
  const { bearerToken, accessKey } = await ensureSecrets(config, store);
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
    ...clients.flatMap(({ name, steps, snippet }) => [
      "",
      name,
      `  ${steps}`,
      ...(snippet ? [`    ${snippet}`] : []),
    ]),
    "",
    "Paste this into each assistant's custom instructions, so that it wakes:",
    `  ${CUSTOM_INSTRUCTIONS}`,
  ]);
}

export function addConnectCommand(program: Command): void {
  program
    .command("connect")
    .description("Print the URL, the secrets and the set-up for each client")
    .option(...JSON_OPTION)
    .action((options: JsonOption) => withServices((services) => connect(services, options)));
}
