import { resolve } from "node:path";
import envPaths from "env-paths";
import {
  LOOPBACK,
  type SettingName,
  type SettingValues,
  settings as declared,
} from "../../schema/settings.js";
import { COMMAND_NAME } from "../../schema/installation.js";
import { isFolder } from "./disk/is-folder.js";
import { Refusal } from "./errors.js";

/** The settings, with MEMORY_DIR resolved to an absolute path. */
export type Config = Omit<SettingValues, "MEMORY_DIR"> & { MEMORY_DIR: string };
export type Environment = Record<string, string | undefined>;

/** `rule` is a sentence that opens with the name, and never quotes the value. */
export interface SettingProblem {
  name: SettingName;
  rule: string;
}

function mustBe(name: SettingName): SettingProblem {
  return { name, rule: `${name} must be ${declared[name].mustBe}.` };
}

/** Every usable value, and a problem for each bad one. */
export function checkSettings(environment: Environment): {
  values: Partial<SettingValues>;
  problems: SettingProblem[];
} {
  const values: Record<string, unknown> = {};
  const problems: SettingProblem[] = [];
  for (const name of Object.keys(declared) as SettingName[]) {
    const parsed = declared[name].schema.safeParse(environment[name]?.trim() || undefined);
    if (parsed.success) values[name] = parsed.data;
    else problems.push(mustBe(name));
  }
  const { MEMORY_DIR, MCP_BEARER_TOKEN, OAUTH_ACCESS_KEY } = values as Partial<SettingValues>;
  if (MEMORY_DIR && !isFolder(MEMORY_DIR)) problems.push(mustBe("MEMORY_DIR"));
  if (MCP_BEARER_TOKEN && MCP_BEARER_TOKEN === OAUTH_ACCESS_KEY) {
    problems.push({ name: "OAUTH_ACCESS_KEY", rule: SECRETS_ARE_EQUAL });
  }
  return { values, problems };
}

export const SECRETS_ARE_EQUAL =
  "OAUTH_ACCESS_KEY must differ from MCP_BEARER_TOKEN; make a new one with: openssl rand -hex 32";

export function loadConfig(environment: Environment): Config {
  const { values, problems } = checkSettings(environment);
  if (problems.length > 0) throw new Refusal(problems.map(({ rule }) => rule).join("\n"));
  return { ...(values as SettingValues), MEMORY_DIR: folderOf(values) };
}

/** Where the memory is, even if other settings are bad. */
export function folderOf({ MEMORY_DIR }: Partial<SettingValues>): string {
  return resolve(MEMORY_DIR ?? envPaths(COMMAND_NAME, { suffix: "" }).data);
}

/** Every URL is built from this, never from a request header. */
export function originOf(config: Config, port = config.PORT): string {
  const host = config.MCP_PUBLIC_HOSTNAME;
  return host ? `https://${host}` : `http://${LOOPBACK}:${port}`;
}

/** Gives a function for today's date, YYYY-MM-DD, in the time zone. */
export function calendar(timeZone: string | undefined): () => string {
  // Sweden writes dates as ISO 8601 does.
  let format: Intl.DateTimeFormat | undefined;
  return () => (format ??= new Intl.DateTimeFormat("sv-SE", { timeZone })).format(Date.now());
}
