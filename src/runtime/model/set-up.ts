import { COMPLETIONS_PATH } from "../../../schema/model.js";
import type { Config } from "../config.js";

const REQUIRED = ["SUMMARY_MODEL_URL", "SUMMARY_MODEL"] as const;

export function hasModel(config: Config): boolean {
  return REQUIRED.every((name) => config[name]);
}

/** Empty unless some of the settings are given and others not. */
export function missingSettings(config: Config): string[] {
  const unset = REQUIRED.filter((name) => !config[name]);
  return unset.length < REQUIRED.length || config.SUMMARY_MODEL_KEY ? unset : [];
}

/** The setting may end in a slash, or be the whole endpoint. A query stays. */
export function endpointOf(config: Config): URL {
  const url = new URL(config.SUMMARY_MODEL_URL ?? "");
  const base = url.pathname.replace(/\/+$/, "");
  url.pathname = base.endsWith(COMPLETIONS_PATH) ? base : base + COMPLETIONS_PATH;
  return url;
}
