import type { SettingName } from "../../../schema/settings.js";
import {
  type Config,
  checkSettings,
  type Environment,
  folderOf,
  loadConfig,
} from "../../runtime/config.js";
import { isFolder } from "../../runtime/disk/is-folder.js";
import { type Outcome, ok, problem } from "./result.js";

export interface Examined {
  /** With defaults in place of the bad values, so ask `isBad` before relying on one. */
  config: Config;
  isBad: (name: SettingName) => boolean;
  outcomes: Outcome[];
}

export function examineSettings(environment: Environment): Examined {
  const { values, problems } = checkSettings(environment);
  const MEMORY_DIR = folderOf(values);
  const isFolderMissing = values.MEMORY_DIR !== undefined && !isFolder(MEMORY_DIR);
  const outcomes = problems.map(({ name, rule }) =>
    problem(`${name} stops the server from starting.`, rule),
  );
  return {
    config: { ...loadConfig({}), ...values, MEMORY_DIR },
    isBad: (name) => !(name in values) || (name === "MEMORY_DIR" && isFolderMissing),
    outcomes: outcomes.length > 0 ? outcomes : [ok("Every setting is usable.")],
  };
}
