import { COMPLETIONS_PATH } from "../../../schema/model.js";
import type { Config } from "../config.js";
import type { JobSettings } from "../jobs/set-up.js";

export const MODEL_SETTINGS: JobSettings = {
  title: "Your own model",
  manual: "docs/model.md",
  required: ["SUMMARY_MODEL_URL", "SUMMARY_MODEL"],
  optional: ["SUMMARY_MODEL_KEY"],
};

export function hasModel(config: Config): boolean {
  return MODEL_SETTINGS.required.every((name) => config[name]);
}

/** The setting may end in a slash, or be the whole endpoint. A query stays. */
export function endpointOf(config: Config): URL {
  const url = new URL(config.SUMMARY_MODEL_URL ?? "");
  const base = url.pathname.replace(/\/+$/, "");
  url.pathname = base.endsWith(COMPLETIONS_PATH) ? base : base + COMPLETIONS_PATH;
  return url;
}
