import { checkSettings, folderOf } from "../../runtime/config.js";
import { commandPrefix } from "../../runtime/invocation.js";

export const EXIT = { finding: 1, usage: 2 } as const;

/** Prints a command's result for a program or for a person. */
export function report({ json }: { json?: boolean }, data: unknown, lines: string[]): void {
  console.log(json ? JSON.stringify(data, undefined, 2) : lines.join("\n"));
}

/** A sentence, and beneath it a command of ours, such as "repair", as it must be typed here. */
export function withCommand(sentence: string, command: string | undefined): string {
  if (command === undefined) return sentence;
  // The folder is known even if other settings are bad.
  const MEMORY_DIR = folderOf(checkSettings(process.env).values);
  return `${sentence}\n  ${commandPrefix({ MEMORY_DIR })} ${command}`;
}
