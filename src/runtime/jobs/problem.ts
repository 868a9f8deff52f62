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
