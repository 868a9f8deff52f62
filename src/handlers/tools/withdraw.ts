import type { WithdrawInput } from "../../generated/tools.js";
import { Refusal } from "../../runtime/errors.js";
import { withdrawMemories } from "../operations/withdraw.js";
import { isModelInCharge } from "../summariser/charge.js";
import { countedMemories, listedIds } from "../words.js";
import type { ToolContext } from "./context.js";
import { quoted, voiceOf } from "./replies.js";
import { taskLines } from "./tasks.js";

const IDS_NAMED = 50;
const WHAT_IS_LEFT =
  "No assistant is shown that text again, so leave it out of every note and summary. Tell the owner that it is still on the server's disk and in backups, and that they can read or restore it on their page.";
const REPEATING =
  "These other memories may repeat the detail. Ask the owner before withdrawing any of them:";

export async function withdraw({ ids }: WithdrawInput, context: ToolContext): Promise<string> {
  const { services, writer } = context;
  if (ids.length === 0) throw new Refusal('"ids" is empty. Find the id with apocrypha_search.');
  const result = await withdrawMemories(services, writer, ids);
  if (result.kind !== "done") {
    const why =
      result.kind === "bookkeeping"
        ? `#${result.id} in "ids" only records a withdrawal or a restoring, and holds no fact.`
        : `"ids" names #${result.id}, but the log holds ${countedMemories(result.count)}. Find the id with apocrypha_search.`;
    throw new Refusal(`Nothing was withdrawn: ${why}`);
  }
  const { record, repeating } = result;
  if (record !== undefined) context.onWrite?.({ memory: record });
  const more = result.ids.length > IDS_NAMED ? ` and ${result.ids.length - IDS_NAMED} more` : "";
  const done =
    record === undefined
      ? `Already withdrawn: ${listedIds(ids)}.`
      : `Withdrew ${listedIds(result.ids.slice(0, IDS_NAMED))}${more}.`;
  return services.store.read((view) =>
    [
      `${done} ${WHAT_IS_LEFT}`,
      ...(repeating.length > 0 ? [REPEATING, ...quoted(view, repeating, voiceOf(context))] : []),
      ...(isModelInCharge(services, view) ? [] : taskLines(view, context)),
    ].join("\n"),
  );
}
