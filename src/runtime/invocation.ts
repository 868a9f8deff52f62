// What the owner must type, on this installation, to run one of our commands.
import fs from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join } from "node:path";
import { COMMAND_NAME, ENTRIES, FOLDER_FLAG, SERVER } from "../../schema/installation.js";
import { type Config, type Environment, folderOf } from "./config.js";

type Folder = Pick<Config, "MEMORY_DIR">;

const ROOT = dirname(createRequire(import.meta.url).resolve("#package"));
const COMMAND = join(ROOT, ENTRIES.command);
const WRAPPER = join(ROOT, ENTRIES.wrapper);

/** For a POSIX shell; on Windows, for PowerShell and, unless it holds one of $`"%, for cmd too. */
export function quoteArgument(text: string, platform = process.platform): string {
  if (/^[\w./:=-]+$/.test(text)) return text;
  if (platform !== "win32") return `'${text.replaceAll("'", "'\\''")}'`;
  // PowerShell takes curly quotes for straight ones.
  return /[$`"“-„%]|\\$/.test(text) ? `'${text.replace(/['‘-‛]/g, "$&$&")}'` : `"${text}"`;
}

/** npm lends its own folders to the PATH of what it runs; the owner's shell lacks them. */
function onPath(name: string, environment: Environment): string | undefined {
  return (environment.PATH ?? "")
    .split(delimiter)
    .filter((folder) => folder !== "" && !folder.includes("node_modules"))
    .map((folder) => join(folder, name))
    .find((path) => fs.existsSync(path));
}

function isOurName(entry: string, environment: Environment): boolean {
  const found = onPath(COMMAND_NAME, environment);
  if (!found) return false;
  // On Windows npm installs a script beside its packages, not a link.
  const beside = join(dirname(found), "node_modules", COMMAND_NAME, ENTRIES.command);
  return [found, beside].some((path) => fs.existsSync(path) && fs.realpathSync(path) === entry);
}

function words(entry: string, folder: string, usual: string, environment: Environment): string[] {
  return [
    ...(isOurName(entry, environment) ? [COMMAND_NAME] : ["node", entry]),
    ...(folder === usual ? [] : [FOLDER_FLAG, folder]),
  ];
}

function throughWrapper({ MEMORY_DIR }: Folder, environment: Environment): string[] {
  const envFile = environment.APOCRYPHA_ENV_FILE ?? SERVER.envFile;
  return [
    ...(envFile === SERVER.envFile ? [] : ["env", `APOCRYPHA_ENV_FILE=${envFile}`]),
    ...words(WRAPPER, MEMORY_DIR, SERVER.memoryDir, environment),
  ];
}

function direct({ MEMORY_DIR }: Folder, environment: Environment): string[] {
  return words(COMMAND, MEMORY_DIR, folderOf({}), environment);
}

function typed(command: string[]): string {
  return command.map((word) => quoteArgument(word)).join(" ");
}

/** What to type in place of `apocrypha`, from any folder, to reach this very store. */
export function commandPrefix(config: Folder, environment: Environment = process.env): string {
  // The unit and the wrapper both name the settings' file.
  if (!environment.APOCRYPHA_ENV_FILE) return typed(direct(config, environment));
  const sudo = onPath("sudo", environment) ? ["sudo"] : [];
  return typed([...sudo, ...throughWrapper(config, environment)]);
}

/** What root should type in order to act as the user who owns the store. */
export function prefixAsOwner(config: Folder, environment: Environment = process.env): string {
  if (fs.existsSync(WRAPPER)) return typed(throughWrapper(config, environment));
  const user = `#${fs.statSync(config.MEMORY_DIR).uid}`;
  return typed(["sudo", "-u", user, ...direct(config, environment)]);
}
