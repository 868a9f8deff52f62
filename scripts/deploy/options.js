import { homedir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { keptByNpm } from "./kept-by-npm.js";

export const USAGE = `Deploys origin/main to the server over SSH, and rolls back if it does not come up.

Usage: npm run deploy -- [options]
       node scripts/deploy/main.js [options]

  --host <[user@]host>    the server, or a name in your SSH configuration (alpha)
  --identity-file <file>  the private key to sign in with
  --ssh-port <port>       the server's SSH port
  --ssh-config <file>     an SSH configuration to use instead of your own
  --sudo                  become root on the server, by sudo without a password
  --path <folder>         the checkout on the server (/srv/apocrypha)
  --service <name>        the systemd unit (apocrypha)
  --health-port <port>    the service's PORT (8787)
  --health-seconds <n>    how long the service may take to become healthy (30)
  --dry-run               make the local checks and show the steps; leave the server alone`;

const OPTIONS = /** @type {const} */ ({
  host: { type: "string", default: "alpha" },
  "identity-file": { type: "string" },
  "ssh-port": { type: "string" },
  "ssh-config": { type: "string" },
  sudo: { type: "boolean" },
  path: { type: "string", default: "/srv/apocrypha" },
  service: { type: "string", default: "apocrypha" },
  "health-port": { type: "string", default: "8787" },
  "health-seconds": { type: "string", default: "30" },
  "dry-run": { type: "boolean" },
  help: { type: "boolean", short: "h" },
});

const NUMBER = /^[1-9]\d{0,4}$/;

/** @type {[keyof typeof OPTIONS, RegExp, string][]} */
const RULES = [
  ["host", /^(\w[\w.-]*@)?[\w:][\w.:-]*$/, "a host name or user@host"],
  ["identity-file", /./, "a file's name"],
  ["ssh-config", /./, "a file's name"],
  ["path", /^\//, "an absolute path on the server"],
  ["service", /^\w[\w.@-]*$/, "a unit's name"],
  ["ssh-port", NUMBER, "a port number"],
  ["health-port", NUMBER, "a port number"],
  ["health-seconds", NUMBER, "a whole number of seconds"],
];

/** PowerShell passes `~` on as it is, and so does a POSIX shell after `=`. @param {string} path */
function expandHome(path) {
  const [first, ...rest] = path.split(/[\\/]/);
  return first === "~" ? join(homedir(), ...rest) : path;
}

/** @typedef {ReturnType<typeof readOptions>} Options */

/** Throws on wrong usage. @param {string[]} args */
export function readOptions(args) {
  const refused = Object.keys(OPTIONS).filter((name) => name !== "dry-run");
  const lost = keptByNpm(refused, args).map((name) => `--${name}`);
  if (lost.length > 0) {
    throw new Error(
      `npm kept ${lost.join(", ")} for itself, so nothing was done. Give the options to node scripts/deploy/main.js instead.`,
    );
  }
  const { values } = parseArgs({ args, options: OPTIONS });
  for (const [name, pattern, meaning] of RULES) {
    const value = values[name];
    if (typeof value === "string" && !pattern.test(value)) {
      throw new Error(`--${name} must be ${meaning}.`);
    }
  }
  for (const name of /** @type {const} */ (["identity-file", "ssh-config"])) {
    values[name] &&= expandHome(values[name]);
  }
  // npm has a --dry-run of its own, which means the same.
  if (process.env.npm_config_dry_run === "true") values["dry-run"] = true;
  return values;
}
