import { resolve } from "node:path";
import envPaths from "env-paths";
import { COMMAND_NAME } from "../../schema/installation.js";
import { LOOPBACK, type SettingName, type SettingValues, settings } from "../../schema/settings.js";
import { isFolder } from "./disk/is-folder.js";
import { Refusal } from "./errors.js";

/** The settings, with MEMORY_DIR resolved to an absolute path. */
export type Config = Omit<SettingValues, "MEMORY_DIR"> & { MEMORY_DIR: string };
export type Environment = Record<string, string | undefined>;

export const SECRETS_ARE_EQUAL =
  "OAUTH_ACCESS_KEY must differ from MCP_BEARER_TOKEN; make a new one with: openssl rand -hex 32";

export function defaultFolder(): string {
  return resolve(envPaths(COMMAND_NAME, { suffix: "" }).data);
}

/**
 * The settings, in which one that cannot be read counts as unset, and the rule that each bad one
 * breaks: a sentence that opens with the name, and never quotes the value.
 */
export function checkSettings(environment: Environment): {
  config: Config;
  broken: Map<SettingName, string>;
} {
  const values: Record<string, unknown> = {};
  const broken = new Map<SettingName, string>();
  const ruleOf = (name: SettingName): string => `${name} must be ${settings[name].mustBe}.`;
  for (const name of Object.keys(settings) as SettingName[]) {
    const { schema } = settings[name];
    const { data, error } = schema.safeParse(environment[name]?.trim() || undefined);
    values[name] = error ? schema.parse(undefined) : data;
    if (error) broken.set(name, ruleOf(name));
  }
  const { MEMORY_DIR, ...others } = values as SettingValues;
  if (MEMORY_DIR && !isFolder(MEMORY_DIR)) broken.set("MEMORY_DIR", ruleOf("MEMORY_DIR"));
  if (others.MCP_BEARER_TOKEN && others.MCP_BEARER_TOKEN === others.OAUTH_ACCESS_KEY) {
    broken.set("OAUTH_ACCESS_KEY", SECRETS_ARE_EQUAL);
  }
  return { config: { ...others, MEMORY_DIR: resolve(MEMORY_DIR ?? defaultFolder()) }, broken };
}

export function loadConfig(environment: Environment): Config {
  const { config, broken } = checkSettings(environment);
  if (broken.size > 0) throw new Refusal([...broken.values()].join("\n"));
  return config;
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
