import { loadConfig } from "../../runtime/config.js";
import { commandLog, openServices, type Services } from "../../runtime/services.js";

export const EXIT = { finding: 1, usage: 2 } as const;
export const JSON_OPTION = ["--json", "print JSON"] as const;

export interface JsonOption {
  json?: boolean;
}

/** Opens the services from the environment for the length of one command. */
export async function withServices<Result>(
  work: (services: Services) => Promise<Result>,
  log = commandLog(),
): Promise<Result> {
  const services = await openServices(loadConfig(process.env), log);
  try {
    return await work(services);
  } finally {
    await services.close();
  }
}

/** Prints a command's result for a program or for a person. */
export function report({ json }: JsonOption, data: unknown, lines: string[]): void {
  console.log(json ? JSON.stringify(data, undefined, 2) : lines.join("\n"));
}
