import fs from "node:fs";
import { join } from "node:path";
import { DOCTOR_LIMITS } from "../../../schema/doctor.js";
import { OWN_NAMES } from "../../../schema/side-files.js";
import { prefixAsOwner, quoteArgument } from "../../runtime/invocation.js";
import { type Installation, type Outcome, off, ok, problem } from "./outcome.js";

const OTHERS = 0o077;
const OWNER_READS_AND_WRITES = 0o600;

interface Entry {
  path: string;
  uid: number;
  mode: number;
}

/** Drafts and locks are named after their file. Other programs' files are not ours to judge. */
function isOurs(name: string): boolean {
  return OWN_NAMES.some((own) => name.includes(own));
}

/** A file, or a folder and all within it. A folder that cannot be listed shows by its own mode. */
function entriesAt(path: string, isWanted = (_name: string): boolean => true): Entry[] {
  const entries: Entry[] = [];
  try {
    const stats = fs.statSync(path);
    entries.push({ path, uid: stats.uid, mode: stats.mode });
    const inside = stats.isDirectory() ? fs.readdirSync(path).filter(isWanted) : [];
    return entries.concat(inside.flatMap((name) => entriesAt(join(path, name))));
  } catch {
    return entries;
  }
}

function listed(entries: Entry[]): string {
  const shown = entries.slice(0, DOCTOR_LIMITS.listedNames).map(({ path }) => path);
  const more = entries.length - shown.length;
  return shown.join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** A command run by any other user would leave files behind that the owner of the folder cannot use. */
export function isOwnFolder(dir: string): boolean {
  return !process.getuid || !fs.existsSync(dir) || fs.statSync(dir).uid === process.getuid();
}

export function probePermissions({ config }: Installation): Outcome[] {
  const { MEMORY_DIR: dir, APOCRYPHA_ENV_FILE: envFile } = config;
  if (!fs.existsSync(dir)) return [];
  if (process.platform === "win32") return [off("Windows has no owner and mode to check.")];
  const { uid, gid } = fs.statSync(dir);
  const entries = entriesAt(dir, isOurs);
  const folder = quoteArgument(dir);
  const isOpen = ({ mode }: Entry): boolean => (mode & OTHERS) !== 0;
  const outcomes: Outcome[] = [];
  const find = (what: string, found: Entry[], fix: string): void => {
    if (found.length > 0) outcomes.push(problem(`${what}: ${listed(found)}.`, `Run: ${fix}`));
  };
  const foreign = entries.filter((entry) => entry.uid !== uid);
  find("Not owned by the folder's owner", foreign, `sudo chown -R ${uid}:${gid} ${folder}`);
  find("Open to other users", entries.filter(isOpen), `chmod -R go= ${folder}`);
  const closed = entries.filter(({ mode }) => (~mode & OWNER_READS_AND_WRITES) !== 0);
  find("Not readable and writable by the owner", closed, `chmod -R u+rwX ${folder}`);
  if (envFile) {
    const open = entriesAt(envFile).filter(isOpen);
    find("Secrets open to other users", open, `chmod 600 ${quoteArgument(envFile)}`);
  }
  if (!isOwnFolder(dir)) {
    const fix = `Run commands as that user; root can, with \`${prefixAsOwner(config)} doctor\`. If the owner is wrong, run: sudo chown -R <user>: ${folder}`;
    outcomes.push(problem(`${dir} belongs to another user (uid ${uid}).`, fix));
  }
  return outcomes.length > 0 ? outcomes : [ok(`Only its owner can open ${dir}.`)];
}
