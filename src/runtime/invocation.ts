// What the owner must type, on this installation, to run one of our commands.
import fs from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join } from "node:path";
import { COMMAND_NAME, FOLDER_FLAG, SERVER } from "../../schema/installation.js";
import { type Config, defaultFolder, type Environment } from "./config.js";

type Folder = Pick<Config, "MEMORY_DIR">;

const ROOT = dirname(createRequire(import.meta.url).resolve("#package"));
const MAIN = "dist/src/handlers/cli/main.js";
/** Only a git checkout has deploy/. */
const SERVER_COMMAND = join(ROOT, "deploy/apocrypha.js");

/** For a POSIX shell; on Windows, for PowerShell and, unless it holds one of $`"%, for cmd too. */
export function quoteArgument(text: string, platform = process.platform): string {
  if (/^[\w./:=-]+$/.test(text)) return text;
  if (platform !== "win32") return `'${text.replaceAll("'", "'\\''")}'`;
  // PowerShell takes curly quotes for straight ones.
  return /[$`"“-„%]|\\$/.test(text) ? `'${text.replace(/['‘-‛]/g, "$&$&")}'` : `"${text}"`;
}

/** Skips node_modules folders: npm adds them to PATH for what it runs, but a shell does not. */
function onPath(name: string, environment: Environment): string | undefined {
  return (environment.PATH ?? "")
    .split(delimiter)
    .filter((folder) => folder !== "" && !folder.includes("node_modules"))
    .map((folder) => join(folder, name))
    .find((path) => fs.existsSync(path));
}

/** Whether typing `apocrypha` starts this very file, and not another installation. */
function isInstalledByName(entry: string, environment: Environment): boolean {
  const found = onPath(COMMAND_NAME, environment);
  if (!found) return false;
  // On Windows npm installs a script beside its packages, not a link.
  const beside = join(dirname(found), "node_modules", COMMAND_NAME, MAIN);
  return [found, beside].some((path) => fs.existsSync(path) && fs.realpathSync(path) === entry);
}

function launch(entry: string, folder: string, usual: string, environment: Environment): string {
  const isByName = isInstalledByName(entry, environment);
  const start = isByName ? COMMAND_NAME : `node ${quoteArgument(entry)}`;
  return folder === usual ? start : `${start} ${FOLDER_FLAG} ${quoteArgument(folder)}`;
}

function onServer({ MEMORY_DIR }: Folder, environment: Environment): string {
  const envFile = environment.APOCRYPHA_ENV_FILE ?? SERVER.envFile;
  const command = launch(SERVER_COMMAND, MEMORY_DIR, SERVER.memoryDir, environment);
  if (envFile === SERVER.envFile) return command;
  return `env ${quoteArgument(`APOCRYPHA_ENV_FILE=${envFile}`)} ${command}`;
}

function direct({ MEMORY_DIR }: Folder, environment: Environment): string {
  return launch(join(ROOT, MAIN), MEMORY_DIR, defaultFolder(), environment);
}

/** What to type in place of `apocrypha`, from any folder, to reach this very store. */
export function commandPrefix(config: Folder, environment: Environment = process.env): string {
  // Both the systemd unit and deploy/apocrypha.js set this, so it tells a server from a laptop.
  if (!environment.APOCRYPHA_ENV_FILE) return direct(config, environment);
  const sudo = onPath("sudo", environment) ? "sudo " : "";
  return sudo + onServer(config, environment);
}

/** What root should type in order to act as the user who owns the store. */
export function prefixAsOwner(config: Folder): string {
  if (fs.existsSync(SERVER_COMMAND)) return onServer(config, process.env);
  const user = quoteArgument(`#${fs.statSync(config.MEMORY_DIR).uid}`);
  return `sudo -u ${user} ${direct(config, process.env)}`;
}
