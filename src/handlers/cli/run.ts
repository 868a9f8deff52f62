import { COMMAND_NAME, FOLDER_FLAG } from "../../../schema/installation.js";
import { type Config, checkSettings, folderOf, loadConfig } from "../../runtime/config.js";
import { isFolder } from "../../runtime/disk/is-folder.js";
import { isRootInOthersFolder } from "../../runtime/disk/ownership.js";
import { Refusal } from "../../runtime/errors.js";
import { commandPrefix, prefixAsOwner, quoteArgument } from "../../runtime/invocation.js";
import { commandLog, openServices, type Services } from "../../runtime/services.js";

export const EXIT = { finding: 1, usage: 2 } as const;
export const JSON_OPTION = ["--json", "print JSON"] as const;

export interface JsonOption {
  json?: boolean;
}

/** As they were typed, but for the folder, which a prefix names. */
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
  if (isRootInOthersFolder(config.MEMORY_DIR)) {
    throw new Refusal(
      `${config.MEMORY_DIR} belongs to another user, whom root's files would lock out. Nothing was done. Run it as that user, with:\n${prefixAsOwner(config)} ${givenArguments()}`,
    );
  }
  return config;
}

/** Opens the services from the environment for the length of one command. */
export async function withServices<Result>(
  work: (services: Services) => Promise<Result>,
  log = commandLog(),
): Promise<Result> {
  const services = await openServices(commandConfig(), log);
  try {
    return await work(services);
  } finally {
    await services.close();
  }
}

/** For commands that judge or copy a store: one that they had just made would look sound. */
export async function withExistingStore<Result>(
  work: (services: Services) => Promise<Result>,
): Promise<Result> {
  const { MEMORY_DIR } = loadConfig(process.env);
  if (!isFolder(MEMORY_DIR)) throw new Refusal(noStoreAt(MEMORY_DIR));
  return withServices(work);
}

export function noStoreAt(dir: string): string {
  return `There is no memory at ${dir}. If yours is elsewhere, name its folder with ${FOLDER_FLAG} or MEMORY_DIR.`;
}

/** A sentence of ours, with its `commands` as they must be typed here. Never for memories' text. */
export function asTyped(sentence: string): string {
  return sentence.replaceAll(`\`${COMMAND_NAME} `, () => {
    const MEMORY_DIR = folderOf(checkSettings(process.env).values);
    return `\`${commandPrefix({ MEMORY_DIR })} `;
  });
}

/** Prints a command's result for a program or for a person. */
export function report({ json }: JsonOption, data: unknown, lines: string[]): void {
  console.log(json ? JSON.stringify(data, undefined, 2) : lines.join("\n"));
}

/** The same, for lines that quote no memory and may name a command to run. */
export function advise(options: JsonOption, data: unknown, lines: string[]): void {
  report(options, data, lines.map(asTyped));
}
