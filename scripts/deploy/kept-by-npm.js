// npm takes every flag before `--` as a setting of its own, and PowerShell's npm.ps1 can swallow
// the `--` itself. Such flags reach a script only as npm_config_* variables.
import { execFileSync } from "node:child_process";

const PREFIX = /^npm_config_/i;
/** Variables that npm or node-gyp uses, though `npm config` does not list them. */
const UNLISTED =
  /^((global|local)-prefix|node-gyp|npm-version|metrics-registry|nodedir|python|msvs-version)$/;

/** @param {string} name */
function asFlag(name) {
  return name.replace(PREFIX, "").replaceAll("_", "-").toLowerCase();
}

/** npm's own settings, and whatever the .npmrc files add. @param {string} npm */
function npmSettings(npm) {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !PREFIX.test(name) || /_(user|global)config$/i.test(name),
    ),
  );
  const listing = execFileSync(process.execPath, [npm, "config", "list", "--json"], {
    env,
    encoding: "utf8",
    stdio: "pipe",
  });
  return Object.keys(JSON.parse(listing)).map(asFlag);
}

/**
 * The flags that were typed but did not arrive. When none arrived, misspelt ones are sought too.
 * @param {string[]} ours @param {string[]} arrived
 */
export function keptByNpm(ours, arrived) {
  const { npm_execpath: npm, npm_lifecycle_event: script } = process.env;
  if (script !== "deploy") return [];
  const set = Object.keys(process.env)
    .filter((name) => PREFIX.test(name))
    .map(asFlag);
  if (arrived.length > 0 || !npm?.endsWith("npm-cli.js")) {
    return set.filter((flag) => ours.includes(flag));
  }
  const known = npmSettings(npm);
  return set.filter(
    (flag) => ours.includes(flag) || !(known.includes(flag) || UNLISTED.test(flag)),
  );
}
