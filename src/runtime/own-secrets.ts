import { randomBytes } from "node:crypto";
import { LIMITS } from "../../schema/limits.js";
import { jsonFiles } from "../../schema/side-files.js";
import { type Config, SECRETS_ARE_EQUAL } from "./config.js";
import { SideFile } from "./disk/side-file.js";
import { Refusal } from "./errors.js";

export interface Secrets {
  bearerToken: string;
  accessKey: string;
}

/** The secrets in force, as far as they exist. A setting wins over a generated value. */
export function readSecrets(config: Config): Partial<Secrets> {
  const file = new SideFile(config.MEMORY_DIR, jsonFiles.secrets);
  return {
    bearerToken: config.MCP_BEARER_TOKEN ?? file.read()?.bearerToken,
    accessKey: config.OAUTH_ACCESS_KEY ?? file.read()?.accessKey,
  };
}

/** Generates what is missing, once, even if two processes start together. */
export async function ensureSecrets(config: Config): Promise<Secrets> {
  const { bearerToken, accessKey } = readSecrets(config);
  if (bearerToken && bearerToken === accessKey) throw new Refusal(SECRETS_ARE_EQUAL);
  if (bearerToken && accessKey) return { bearerToken, accessKey };
  const random = (): string => randomBytes(32).toString("hex");
  await new SideFile(config.MEMORY_DIR, jsonFiles.secrets).change(
    (stored) => stored ?? { bearerToken: random(), accessKey: random() },
  );
  return ensureSecrets(config);
}

/** Values that must never enter the log. Very short ones would match ordinary words. */
export function ownSecrets(config: Config): string[] {
  const { bearerToken, accessKey } = readSecrets(config);
  const { GOOGLE_CLIENT_SECRET, GOOGLE_REFRESH_TOKEN, SUMMARY_MODEL_KEY } = config;
  return [bearerToken, accessKey, GOOGLE_CLIENT_SECRET, GOOGLE_REFRESH_TOKEN, SUMMARY_MODEL_KEY]
    .filter((secret) => secret !== undefined)
    .filter((secret) => secret.length >= LIMITS.secretCharacters / 2);
}
