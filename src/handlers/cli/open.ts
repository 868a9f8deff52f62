import fs from "node:fs";
import { FOLDER_FLAG } from "../../../schema/installation.js";
import { type Config, loadConfig } from "../../runtime/config.js";
import { Refusal } from "../../runtime/errors.js";
import { prefixAsOwner, quoteArgument } from "../../runtime/invocation.js";
import { commandLog, openServices, type Services } from "../../runtime/services.js";

/** The arguments as they were typed, without --memory-dir, which `prefixAsOwner` adds again. */
function givenArguments(): string {
  return process.argv
    .slice(2)
    .filter((word, at, all) => !word.startsWith(FOLDER_FLAG) && all[at - 1] !== FOLDER_FLAG)
    .map((word) => quoteArgument(word))
    .join(" ");
}

/** The settings of a command that is about to touch the store. */
export function commandConfig(): Config {
  const config = loadConfig(process.env);
  const owner = fs.statSync(config.MEMORY_DIR, { throwIfNoEntry: false })?.uid ?? 0;
  if (process.getuid?.() === 0 && owner !== 0) {
    throw new Refusal(
      `${config.MEMORY_DIR} belongs to another user, whom root's files would lock out. Nothing was done. Run it as that user, with:\n${prefixAsOwner(config)} ${givenArguments()}`,
    );
  }
  return config;
}

/** Opens the services from the environment for the length of one command. */
export async function withServices(
  work: (services: Services) => Promise<void>,
  log = commandLog(),
): Promise<void> {
  const services = await openServices(commandConfig(), log);
  await work(services).finally(services.close);
}

export function noStoreAt(dir: string): string {
  return `There is no memory at ${dir}. If yours is elsewhere, name its folder with ${FOLDER_FLAG} or MEMORY_DIR.`;
}
