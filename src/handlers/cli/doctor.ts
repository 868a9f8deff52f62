import type { Result } from "../health/checks.js";
import { examine } from "../health/examine.js";
import { type Handler, report, withCommand } from "./terminal.js";

const STATUSES = {
  ok: "ok",
  waiting: "ok",
  off: "skipped",
  warning: "problem",
  problem: "problem",
} as const;

/** A result as `--json` gives it. Only a problem has a fix. */
interface Reported {
  check: string;
  status: (typeof STATUSES)[Result["state"]];
  message: string;
  fix?: string;
  command?: string;
}

export function asReported(result: Result): Reported {
  const { check, state, details = [], remedy: fix, command } = result;
  const status = STATUSES[state];
  const message = [result.message, ...details].join(" ");
  if (status === "problem") return { check, status, message, fix, command };
  return { check, status, message: fix ? `${message} ${fix}` : message };
}

function rowsOf({ check, status, message, fix, command }: Reported): string[] {
  const row = (first: string, second: string, text: string): string =>
    `${first.padEnd(9)}${second.padEnd(13)}${text}`;
  if (status !== "problem") return [row(status, check, message)];
  return [row("PROBLEM", check, message), withCommand(row("", "", `Fix: ${fix}`), command)];
}

export const doctor: Handler<"doctor"> = async (options) => {
  const results = (await examine(process.env)).map(asReported);
  const problems = results.filter(({ status }) => status === "problem").length;
  report(options, { ok: problems === 0, results }, [
    ...results.flatMap(rowsOf),
    "",
    problems === 0 ? "No problem found." : `${problems} to fix. Start from the top.`,
  ]);
};
