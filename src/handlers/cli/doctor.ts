import type { Command } from "commander";
import type { Result } from "../health/result.js";
import { advise, EXIT, JSON_OPTION, type JsonOption } from "./run.js";

function describe(result: Result): string[] {
  const row = (status: string, check: string, text: string): string =>
    `${status.padEnd(9)}${check.padEnd(13)}${text}`;
  if (result.status !== "problem") return [row(result.status, result.check, result.message)];
  return [row("PROBLEM", result.check, result.message), row("", "", `Fix: ${result.fix}`)];
}

async function doctor(options: JsonOption): Promise<void> {
  const { examine } = await import("../health/examine.js");
  const results = await examine(process.env);
  const problems = results.filter(({ status }) => status === "problem").length;
  advise(options, { ok: problems === 0, results }, [
    ...results.flatMap(describe),
    "",
    problems === 0 ? "No problem found." : `${problems} to fix. Start from the top.`,
  ]);
  if (problems > 0) process.exitCode = EXIT.finding;
}

export function addDoctorCommands(program: Command): void {
  program
    .command("doctor")
    .description(
      "Check settings, permissions, store, mirror, model, backups and public URL, and give each fix",
    )
    .option(...JSON_OPTION)
    .action(doctor);
}
