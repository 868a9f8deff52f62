import { createInterface } from "node:readline";
import { Refusal } from "../../runtime/errors.js";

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
