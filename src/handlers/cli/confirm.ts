import { createInterface } from "node:readline/promises";
import { Refusal } from "../../runtime/errors.js";

/** Asks on the terminal, and refuses to go on without a yes. */
export async function confirm(question: string): Promise<void> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const ended = new Promise<string>((resolve) => terminal.once("close", () => resolve("")));
  const asked = terminal.question(`${question} [y/N] `).catch(() => "");
  const answer = await Promise.race([asked, ended]).finally(() => terminal.close());
  if (!/^y(es)?$/i.test(answer.trim())) throw new Refusal("Nothing was changed.");
}
