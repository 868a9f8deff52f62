import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { FILES, storedSecrets } from "../../schema/files.js";
import { LIMITS } from "../../schema/limits.js";
import { type Config, SECRETS_ARE_EQUAL } from "./config.js";
import { readJsonFile, writeJsonFile } from "./disk/json-file.js";
import { Refusal } from "./errors.js";
import type { Store } from "./store/store.js";

export interface Secrets {
  bearerToken: string;
  accessKey: string;
}

const REMEDY =
  "Restore it, or delete it to get a new static token and access key. No memory is affected.";

function pathOf(config: Config): string {
  return join(config.MEMORY_DIR, FILES.secrets);
}

/** The secrets in force, as far as they exist. A setting wins over a generated value. */
export function readSecrets(config: Config): Partial<Secrets> {
  const { MCP_BEARER_TOKEN: bearerToken, OAUTH_ACCESS_KEY: accessKey } = config;
  if (bearerToken && accessKey) return { bearerToken, accessKey };
  const stored = readJsonFile(pathOf(config), storedSecrets, REMEDY);
  return {
    bearerToken: bearerToken ?? stored?.bearerToken,
    accessKey: accessKey ?? stored?.accessKey,
  };
}

/** Generates what is missing, once, even if two processes start together. */
export async function ensureSecrets(config: Config, store: Store): Promise<Secrets> {
  const { bearerToken, accessKey } = readSecrets(config);
  if (bearerToken && bearerToken === accessKey) throw new Refusal(SECRETS_ARE_EQUAL);
  if (bearerToken && accessKey) return { bearerToken, accessKey };
  await store.exclusive(async () => {
    if (readJsonFile(pathOf(config), storedSecrets, REMEDY)) return;
    const random = (): string => randomBytes(32).toString("hex");
    await writeJsonFile(pathOf(config), { version: 1, bearerToken: random(), accessKey: random() });
  });
  return ensureSecrets(config, store);
}

/** Values that must never enter the log. Very short ones would match ordinary words. */
export function ownSecrets(config: Config): string[] {
  const { bearerToken, accessKey } = readSecrets(config);
  const { GOOGLE_CLIENT_SECRET, GOOGLE_REFRESH_TOKEN, SUMMARY_MODEL_KEY } = config;
  return [bearerToken, accessKey, GOOGLE_CLIENT_SECRET, GOOGLE_REFRESH_TOKEN, SUMMARY_MODEL_KEY]
    .filter((secret) => secret !== undefined)
    .filter((secret) => secret.length >= LIMITS.secretCharacters / 2);
}
