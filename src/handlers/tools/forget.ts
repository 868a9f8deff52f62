import { formatBlock } from "../../../schema/values.js";
import type { ForgetInput } from "../../generated/tools.js";
import { Refusal } from "../../runtime/errors.js";
import { forgetSummary } from "../operations/forget.js";
import { countedMemories } from "../words.js";
import type { ToolContext } from "./context.js";
import { withTasks } from "./tasks.js";

export async function forget({ range }: ForgetInput, context: ToolContext): Promise<string> {
  const name = formatBlock(range);
  const result = await forgetSummary(context.services, range);
  if (result.kind === "noSuchBlock") {
    throw new Refusal(
      `There is no block ${name}: the log holds ${countedMemories(result.count)}. Name a summary as apocrypha_wake or apocrypha_zoom shows it.`,
    );
  }
  return context.services.store.read((view) => {
    if (result.kind !== "forgotten") {
      throw new Refusal(withTasks(view, context, [`Block ${name} has no summary to forget.`]));
    }
    const done = `Forgot the summary of ${name} and those above it. The memories are untouched.`;
    return withTasks(view, context, [done]);
  });
}
