// How a command answers, asks and shows its progress.
import { createInterface } from "node:readline";
import type { CommandName, commands, Input } from "../../../schema/commands/all.js";
import { checkSettings } from "../../runtime/config.js";
import { Refusal } from "../../runtime/errors.js";
import { commandPrefix } from "../../runtime/invocation.js";
import type { OnProgress } from "../../runtime/progress.js";
import type { Services } from "../../runtime/services.js";

export type Handler<Name extends CommandName> = (typeof commands)[Name] extends { opens: "nothing" }
  ? (options: Input<Name>) => Promise<void>
  : (services: Services, options: Input<Name>) => Promise<void>;

export const EXIT = { finding: 1, usage: 2 } as const;

/** Only texts are printed, so a line may be `condition && text`. */
type Line = string | false | null | undefined;

/** Prints a result for a program or for a person. One whose `ok` is false sets the exit code. */
export function report({ json }: { json?: boolean }, data: object, lines: Line[]): void {
  const text = lines.filter((line) => typeof line === "string").join("\n");
  console.log(json ? JSON.stringify(data, undefined, 2) : text);
  if ("ok" in data && !data.ok) process.exitCode = EXIT.finding;
}

/** A sentence, and beneath it a command of ours, such as "repair", as it must be typed here. */
export function withCommand(sentence: string, command: string | undefined): string {
  if (command === undefined) return sentence;
  // The folder is known even if other settings are bad.
  return `${sentence}\n  ${commandPrefix(checkSettings(process.env).config)} ${command}`;
}

/** Enter alone gives `byDefault`. No input at all means no. */
export async function agrees(question: string, byDefault: "y" | "n"): Promise<boolean> {
  process.stderr.write(`${question} ${byDefault === "y" ? "[Y/n]" : "[y/N]"} `);
  const input = createInterface({ input: process.stdin });
  const answer = await input[Symbol.asyncIterator]().next();
  input.close();
  return !answer.done && /^y(es)?$/i.test(answer.value.trim() || byDefault);
}

/** Refuses to go on without a yes. */
export async function confirm(question: string): Promise<void> {
  if (!(await agrees(question, "n"))) throw new Refusal("Nothing was changed.");
}

/** Draws a bar on a terminal while `work` runs. Elsewhere it prints nothing. */
export async function withProgress<Result>(
  label: string,
  work: (onProgress: OnProgress) => Promise<Result>,
): Promise<Result> {
  if (!process.stderr.isTTY) return work(() => undefined);
  const { default: library } = await import("cli-progress");
  const format = `${label} {bar} {percentage}%`;
  const bar = new library.SingleBar({ format, clearOnComplete: true });
  try {
    return await work((done, total) => {
      if (!bar.isActive) bar.start(total, done);
      bar.setTotal(total);
      bar.update(done);
    });
  } finally {
    bar.stop();
  }
}
