// Every health check, from the inside out. `status`, `doctor` and the page all show this list.
import type { SettingName } from "../../../schema/settings.js";
import { type Config, calendar, checkSettings, type Environment } from "../../runtime/config.js";
import { refusalOf } from "../../runtime/errors.js";
import { type Verdict, verify } from "../../runtime/store/damage/verify.js";
import { Store } from "../../runtime/store/store.js";
import { checkBackups } from "./backup.js";
import * as connector from "./connector.js";
import { checkMirror, checkModel, probeMirror, probeModel } from "./jobs.js";
import { type Find, type Installation, type Outcome, off, ok, problem } from "./outcome.js";
import { isOwnFolder, probePermissions } from "./permissions.js";
import { checkStore, checkSummaries } from "./store.js";

interface Check {
  name: string;
  /** Looks at the data folder alone. */
  look?: Find;
  /** Only `doctor` runs this, in place of `look`. It may call other servers. */
  probe?: Find;
  /** `doctor` skips the check if one of these settings is bad. */
  needs?: SettingName[];
  /** `doctor` leaves the check out unless this earlier one has passed. */
  after?: string;
}

function probeSettings({ brokenSettings }: Installation): Outcome[] {
  if (!brokenSettings?.size) return [ok("Every setting is usable.")];
  return [...brokenSettings].map(([name, rule]) =>
    problem(`${name} stops the server from starting.`, rule),
  );
}

const CHECKS: Check[] = [
  { name: "settings", probe: probeSettings },
  { name: "permissions", probe: probePermissions, needs: ["MEMORY_DIR"] },
  { name: "store", look: checkStore },
  { name: "summaries", look: checkSummaries },
  {
    name: "mirror",
    look: checkMirror,
    probe: probeMirror,
    needs: ["GOOGLE_DOCS_URL", "GOOGLE_TOKEN_URL"],
  },
  {
    name: "model",
    look: checkModel,
    probe: probeModel,
    needs: ["SUMMARY_MODEL_URL", "SUMMARY_MODEL_KEY"],
  },
  { name: "backup", look: checkBackups },
  { name: "service", probe: connector.probeService, needs: ["PORT"] },
  { name: "health", probe: connector.probeHealth, needs: ["MCP_PUBLIC_HOSTNAME", "PORT"] },
  // After a failure these would only repeat it, and might show the token to a stranger's server.
  { name: "challenge", probe: connector.probeChallenge, after: "health" },
  { name: "resource", probe: connector.probeResource, after: "health" },
  { name: "issuer", probe: connector.probeIssuer, after: "health" },
  {
    name: "tools",
    probe: connector.probeTools,
    after: "health",
    needs: ["MCP_BEARER_TOKEN", "MEMORY_DIR"],
  },
];

export type Result = Outcome & { check: string };

export function titleOf({ check }: Result): string {
  return check.charAt(0).toUpperCase() + check.slice(1);
}

/** A check that is refused, as by an unreadable file, has found a problem. */
async function resultsOf(check: string, find: Find, installation: Installation): Promise<Result[]> {
  try {
    return [await find(installation)].flat().map((outcome) => ({ check, ...outcome }));
  } catch (error) {
    const { message, command } = refusalOf(error);
    return [{ check, ...problem(`The ${check} check failed.`, message, command) }];
  }
}

/** Runs the checks that need only the data folder. */
export async function lookAt(installation: Installation): Promise<Result[]> {
  const results: Result[] = [];
  for (const { name, look } of CHECKS) {
    if (look) results.push(...(await resultsOf(name, look, installation)));
  }
  return results;
}

/** For a command. It opens only the store: the services would create the folder. */
export function withInstallation<Value>(
  config: Config,
  work: (installation: Installation) => Promise<Value>,
): Promise<Value> {
  const store = new Store(config.MEMORY_DIR, calendar(config.APOCRYPHA_TIME_ZONE));
  let verdict: Promise<Verdict> | undefined;
  const installation = { config, store, verdict: () => (verdict ??= verify(store)) };
  return work(installation).finally(() => store.close());
}

function whySkipped({ look, needs = [] }: Check, dir: string, bad: string[]): string | undefined {
  const unusable = (look ? [...needs, "MEMORY_DIR"] : needs).filter((name) => bad.includes(name));
  if (unusable.length > 0) return `It needs a usable ${unusable.join(" and ")}.`;
  return look && !isOwnFolder(dir) ? "Only the folder's owner should open it." : undefined;
}

/** How `doctor` runs the checks: it goes on past bad settings, which stop any other command. */
export function examine(environment: Environment): Promise<Result[]> {
  const { config, broken } = checkSettings(environment);
  return withInstallation(config, async (opened) => {
    const installation = { ...opened, brokenSettings: broken };
    const results: Result[] = [];
    for (const check of CHECKS) {
      const { name, after, look, probe = look } = check;
      if (after && !results.some((one) => one.check === after && one.state === "ok")) continue;
      const reason = whySkipped(check, config.MEMORY_DIR, [...broken.keys()]);
      if (reason) results.push({ check: name, ...off(reason) });
      else if (probe) results.push(...(await resultsOf(name, probe, installation)));
    }
    return results;
  });
}
