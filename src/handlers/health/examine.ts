// How `doctor` runs the checks: it goes on past bad settings, which stop any other command.
import {
  calendar,
  checkSettings,
  type Environment,
  folderOf,
  loadConfig,
} from "../../runtime/config.js";
import { Verifier } from "../../runtime/store/damage/verify.js";
import { Store } from "../../runtime/store/store.js";
import { type Check, CHECKS, type Result, resultsOf } from "./checks.js";
import { type Installation, off } from "./outcome.js";
import { isOwnFolder } from "./permissions.js";

function whySkipped({ look, needs = [] }: Check, dir: string, bad: string[]): string | undefined {
  const unusable = (look ? [...needs, "MEMORY_DIR"] : needs).filter((name) => bad.includes(name));
  if (unusable.length > 0) return `It needs a usable ${unusable.join(" and ")}.`;
  return look && !isOwnFolder(dir) ? "Only the folder's owner should open it." : undefined;
}

export async function examine(environment: Environment): Promise<Result[]> {
  const { values, problems } = checkSettings(environment);
  const bad = problems.map(({ name }) => name);
  const config = { ...loadConfig({}), ...values, MEMORY_DIR: folderOf(values) };
  const store = new Store(config.MEMORY_DIR, calendar(config.APOCRYPHA_TIME_ZONE));
  const verifier = new Verifier(store);
  const installation: Installation = { config, store, verdict: () => verifier.verify() };
  const results: Result[] = [];
  try {
    for (const check of CHECKS) {
      const { name, after, look, probe = look } = check;
      if (after && !results.some((one) => one.check === after && one.state === "ok")) continue;
      const reason = whySkipped(check, store.dir, bad);
      const run: Check["probe"] = reason ? () => off(reason) : probe;
      results.push(...(await resultsOf(name, () => run?.(installation, environment) ?? [])));
    }
    return results;
  } finally {
    await store.close();
  }
}
