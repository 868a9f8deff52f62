import type { SettingName } from "../../../schema/settings.js";
import type { Config } from "../config.js";
import { Refusal } from "../errors.js";
import type { JobProblem } from "./problem.js";

/** The settings that switch a job on. */
export interface JobSettings {
  title: string;
  manual: string;
  required: SettingName[];
  optional?: SettingName[];
}

/** What every job's status holds. */
export interface JobStatus {
  configured: boolean;
  /** Empty unless some of the settings are given and others not. */
  missing: string[];
  problem: JobProblem | null;
}

function howToSetUp({ manual }: JobSettings, names: string[]): string {
  return `To switch it on, set ${names.join(", ")}. ${manual} has the steps.`;
}

export function setUpOf(config: Config, job: JobSettings): JobStatus {
  const { title, required, optional = [] } = job;
  const missing = required.filter((name) => !config[name]);
  const configured = missing.length === 0;
  const isWanted = [...required, ...optional].some((name) => config[name]);
  if (configured || !isWanted) return { configured, missing: [], problem: null };
  const message = `${title} is only partly set up.`;
  const remedy = howToSetUp(job, missing);
  return { configured, missing, problem: { kind: "incomplete", message, remedy } };
}

export function requireSetUp(config: Config, job: JobSettings): void {
  const unset = job.required.filter((name) => !config[name]);
  if (unset.length > 0) throw new Refusal(`${job.title} is off. ${howToSetUp(job, unset)}`);
}
