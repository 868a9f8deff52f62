import { formatBlock } from "../../../schema/values.js";
import type { ForgetInput } from "../../generated/tools.js";
import { Refusal } from "../../runtime/errors.js";
import { endOf } from "../../runtime/memory/blocks.js";
import { isKept } from "../../runtime/memory/kept.js";
import type { ToolContext } from "./context.js";
import { countedMemories } from "./replies.js";
import { withTasks } from "./tasks.js";

export function forget({ range }: ForgetInput, { services }: ToolContext): Promise<string> {
  return services.store.write(async (transaction) => {
    const { view } = transaction;
    const name = formatBlock(range);
    if (endOf(range) > view.count) {
      throw new Refusal(
        `There is no block ${name}: the log holds ${countedMemories(view.count)}. Name a summary as apocrypha_wake or apocrypha_zoom shows it.`,
      );
    }
    if (!view.hasSummary(range) && !isKept(view.files, range)) {
      throw new Refusal(withTasks(view, [`Block ${name} has no summary to forget.`]));
    }
    await transaction.forget(range);
    const done = `Forgot the summary of ${name} and those above it. The memories are untouched.`;
    return withTasks(transaction.view, [done]);
  });
}
