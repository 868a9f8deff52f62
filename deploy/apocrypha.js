#!/usr/bin/env node
// The `apocrypha` command for a server. Root reads the service's settings, and the command itself
// runs as the owner of the memory's folder, so that it leaves no file that the service cannot use.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const BIN = fileURLToPath(new URL("../dist/src/handlers/cli/main.js", import.meta.url));
const ENV_FILE = process.env.APOCRYPHA_ENV_FILE || "/etc/apocrypha.env";

/** Node's own parser would cut a value at `#`, which systemd keeps. */
function readSettings() {
  if (!process.env.APOCRYPHA_ENV_FILE && !existsSync(ENV_FILE)) return {};
  const lines = readFileSync(ENV_FILE, "utf8").matchAll(/^ *(\w+) *= *(["']?)(.*?)\2[ \t]*$/gm);
  return Object.fromEntries([...lines].map(([, name, , value]) => [name, value]));
}

try {
  const env = { ...readSettings(), ...process.env, APOCRYPHA_ENV_FILE: ENV_FILE };
  env.MEMORY_DIR ||= "/var/lib/apocrypha";
  const { values } = parseArgs({ options: { "memory-dir": { type: "string" } }, strict: false });
  const { uid, gid } = statSync(values["memory-dir"] ?? env.MEMORY_DIR);
  const command = [BIN, ...process.argv.slice(2)];
  const { status, error } = spawnSync(process.execPath, command, {
    env,
    uid,
    gid,
    stdio: "inherit",
  });
  if (error) throw error;
  process.exitCode = status ?? 1;
} catch (error) {
  console.error(`${error.message}\nRun this as root, and check MEMORY_DIR in ${ENV_FILE}.`);
  process.exitCode = 1;
}
