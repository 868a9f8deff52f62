// How a job stands: whether it is set up, and what holds it up.
import type { SettingName } from "../../../schema/settings.js";
import type { Config } from "../config.js";
import { Refusal, refusalOf } from "../errors.js";

/** Why a job cannot go on. It is safe to log and to show: it quotes no service, key or memory. */
export interface JobProblem {
  kind: string;
  message: string;
  remedy: string;
  /** A command of ours that the remedy names. */
  command?: string;
  since?: string;
  retryAt?: string;
  /** No retry comes sooner, however short the usual wait is. */
  notBefore?: string;
}

export class JobFailure extends Refusal {
  constructor(readonly problem: JobProblem) {
    super(`${problem.message} ${problem.remedy}`, problem.command);
  }
}

/** Rethrows an error that is neither the outside service's fault nor the data folder's. */
export function problemOf(error: unknown): JobProblem {
  const cause = refusalOf(error);
  if (cause instanceof JobFailure) return cause.problem;
  const remedy = "The work goes on once that is mended.";
  return { kind: "local", message: cause.message, remedy, command: cause.command };
}

/** The settings that switch a job on. */
export interface JobSettings {
  /** In the log, and of its page in docs/. */
  name: string;
  title: string;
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

function howToSetUp({ name }: JobSettings, names: string[]): string {
  return `To switch it on, set ${names.join(", ")}. docs/${name}.md has the steps.`;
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
