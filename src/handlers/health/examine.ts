import fs from "node:fs";
import { type Config, type Environment, originOf } from "../../runtime/config.js";
import { Store } from "../../runtime/store/store.js";
import { readSecrets } from "../../runtime/own-secrets.js";
import { examineBackup } from "./backup.js";
import { examineAsConnector, examineHealth } from "./connector.js";
import { examineMirror } from "./mirror.js";
import { examineModel } from "./model.js";
import { examinePermissions, isOwnFolder } from "./permissions.js";
import { hasProblem, named, type Result, skipped } from "./result.js";
import { type Examined, examineSettings } from "./settings.js";
import { examineStore } from "./store.js";

async function examineFolder(settings: Examined, envFile: string | undefined): Promise<Result[]> {
  const { config, isBad } = settings;
  const dir = config.MEMORY_DIR;
  const withoutStore = async (reason: string): Promise<Result[]> => [
    ...named("store", skipped(reason)),
    ...named("mirror", await examineMirror(settings, undefined)),
    ...named("model", await examineModel(settings, undefined)),
  ];
  if (isBad("MEMORY_DIR")) return withoutStore("It needs a usable MEMORY_DIR.");
  if (!fs.existsSync(dir)) return withoutStore(`There is none yet. The server will make ${dir}.`);

  const permissions = named("permissions", ...examinePermissions(dir, envFile));
  if (!isOwnFolder(dir)) {
    return [...permissions, ...(await withoutStore("Only the folder's owner should open it."))];
  }
  const store = new Store(dir);
  try {
    const found = await examineStore(config, store);
    const sound = hasProblem(found) ? undefined : store;
    return [
      ...permissions,
      ...named("store", ...found),
      ...named("mirror", await examineMirror(settings, sound)),
      ...named("model", await examineModel(settings, sound)),
      ...named("backup", examineBackup(config)),
    ];
  } finally {
    await store.close();
  }
}

function staticToken(config: Config): string | undefined {
  try {
    return config.MCP_BEARER_TOKEN ?? readSecrets(config).bearerToken;
  } catch {
    // The store's check has reported it.
    return undefined;
  }
}

async function examineServer({ config, isBad }: Examined): Promise<Result[]> {
  const isPortKnown = !isBad("PORT") && config.PORT !== 0;
  const isPublic = config.MCP_PUBLIC_HOSTNAME !== undefined;
  if (isBad("MCP_PUBLIC_HOSTNAME") || !(isPublic || isPortKnown)) {
    return named("health", skipped("MCP_PUBLIC_HOSTNAME and PORT do not give an address to try."));
  }
  // Asking the process directly tells a stopped service from a fault in front of it.
  const direct = originOf({ ...config, MCP_PUBLIC_HOSTNAME: undefined });
  const service = isPublic && isPortKnown ? named("service", await examineHealth(direct)) : [];
  // With a bad setting, the generated token on hand would be that of another memory.
  const isTokenKnown = !isBad("MCP_BEARER_TOKEN") && !isBad("MEMORY_DIR");
  const token = isTokenKnown ? staticToken(config) : config.MCP_BEARER_TOKEN;
  return [...service, ...(await examineAsConnector(originOf(config), token))];
}

/** Every check, from the inside out. A finding stops only the checks that depend on it. */
export async function examine(environment: Environment): Promise<Result[]> {
  const settings = examineSettings(environment);
  return [
    ...named("settings", ...settings.outcomes),
    ...(await examineFolder(settings, environment.APOCRYPHA_ENV_FILE)),
    ...(await examineServer(settings)),
  ];
}
