import { checkSettings, type Environment } from "../../runtime/config.js";
import { type Outcome, ok, problem } from "./outcome.js";

export function probeSettings(environment: Environment): Outcome[] {
  const { problems } = checkSettings(environment);
  if (problems.length === 0) return [ok("Every setting is usable.")];
  return problems.map(({ name, rule }) => problem(`${name} stops the server from starting.`, rule));
}
