import { formatBlock } from "../../../schema/values.js";
import { Refusal } from "../../runtime/errors.js";
import { endOf } from "../../runtime/store/blocks.js";
import { forgetSummary } from "../operations/summaries.js";
import { isModelInCharge } from "../summariser/who-compresses.js";
import { countedMemories } from "../words.js";
import type { Handler } from "./context.js";
import { withTasks } from "./tasks.js";

const LEFT_TO_THE_MODEL = "The owner's own model does the pending compressions.";

export const forget: Handler<"forget"> = async ({ range }, context) => {
  const { services } = context;
  const name = formatBlock(range);
  const result = await forgetSummary(services, range);
  services.summariser?.nudge();
  return services.store.read((view) => {
    const reply = (opening: string): string =>
      view.firstPending() && isModelInCharge(services, view)
        ? `${opening}\n${LEFT_TO_THE_MODEL}`
        : withTasks(view, context, [opening]);
    if (result === "forgotten") {
      return reply(`Forgot the summary of ${name} and those above it. The memories are untouched.`);
    }
    if (endOf(range) <= view.count)
      throw new Refusal(reply(`Block ${name} has no summary to forget.`));
    throw new Refusal(
      `There is no block ${name}: the log holds ${countedMemories(view.count)}. Name a summary as apocrypha_wake or apocrypha_zoom shows it.`,
    );
  });
};
