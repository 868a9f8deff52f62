export type CheckName =
  | "settings"
  | "permissions"
  | "store"
  | "mirror"
  | "model"
  | "backup"
  | "service"
  | "health"
  | "challenge"
  | "resource"
  | "issuer"
  | "tools";

export type Outcome =
  | { status: "ok" | "skipped"; message: string }
  | { status: "problem"; message: string; fix: string };

export type Result = { check: CheckName } & Outcome;

export function ok(message: string): Outcome {
  return { status: "ok", message };
}

export function skipped(message: string): Outcome {
  return { status: "skipped", message };
}

export function problem(message: string, fix: string): Outcome {
  return { status: "problem", message, fix };
}

export function named(check: CheckName, ...outcomes: Outcome[]): Result[] {
  return outcomes.map((outcome) => ({ check, ...outcome }));
}

export function hasProblem(outcomes: Outcome[]): boolean {
  return outcomes.some(({ status }) => status === "problem");
}
