// How `doctor` runs the checks: it goes on past bad settings, which stop any other command.
import { checkSettings, type Environment } from "../../runtime/config.js";
import { CHECKS, type Check, type Result, resultsOf, withInstallation } from "./checks.js";
import { off, ok, problem } from "./outcome.js";
import { isOwnFolder } from "./permissions.js";

function whySkipped({ look, needs = [] }: Check, dir: string, bad: string[]): string | undefined {
  const unusable = (look ? [...needs, "MEMORY_DIR"] : needs).filter((name) => bad.includes(name));
  if (unusable.length > 0) return `It needs a usable ${unusable.join(" and ")}.`;
  return look && !isOwnFolder(dir) ? "Only the folder's owner should open it." : undefined;
}

export function examine(environment: Environment): Promise<Result[]> {
  const { config, broken } = checkSettings(environment);
  const settings = [...broken].map(([name, rule]) =>
    problem(`${name} stops the server from starting.`, rule),
  );
  if (broken.size === 0) settings.push(ok("Every setting is usable."));
  const results = settings.map((outcome) => ({ check: "settings", ...outcome }));
  return withInstallation(config, async (installation) => {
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
