import type { Input } from "../../../schema/commands/all.js";
import { examine } from "../health/examine.js";
import type { Result } from "../health/result.js";
import { EXIT, report } from "./output.js";

function describe(result: Result): string[] {
  const row = (status: string, check: string, text: string): string =>
    `${status.padEnd(9)}${check.padEnd(13)}${text}`;
  if (result.status !== "problem") return [row(result.status, result.check, result.message)];
  return [row("PROBLEM", result.check, result.message), row("", "", `Fix: ${result.fix}`)];
}

export async function doctor(options: Input<"doctor">): Promise<void> {
  const results = await examine(process.env);
  const problems = results.filter(({ status }) => status === "problem").length;
  report(options, { ok: problems === 0, results }, [
    ...results.flatMap(describe),
    "",
    problems === 0 ? "No problem found." : `${problems} to fix. Start from the top.`,
  ]);
  if (problems > 0) process.exitCode = EXIT.finding;
}
