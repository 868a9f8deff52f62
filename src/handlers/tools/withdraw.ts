import type { WithdrawInput } from "../../generated/tools.js";
import { Refusal } from "../../runtime/errors.js";
import { withdrawMemories } from "../operations/withdraw.js";
import { listedIds } from "../words.js";
import type { ToolContext } from "./context.js";
import { explainIds, remarkLines } from "./replies.js";
import { tasksAfterWrite } from "./tasks.js";

const IDS_NAMED = 200;
const WHAT_IS_LEFT =
  "No assistant is shown that text again, so leave it out of every note and summary. Tell the owner that it is still on the server's disk and in backups, and that they can read or restore it on their page.";
const REVIVED =
  "What it replaced is current again. If one of these is stale, note what holds now with its id in replaces; if it is just as private, ask the owner whether to withdraw it too:";
const REPEATING =
  "These other memories may repeat the detail. Ask the owner before withdrawing any of them:";

export async function withdraw({ ids }: WithdrawInput, context: ToolContext): Promise<string> {
  const { services, writer } = context;
  if (ids.length === 0) throw new Refusal('"ids" is empty. Find the id with apocrypha_search.');
  const result = await withdrawMemories(services, writer, ids);
  if (result.kind !== "done") throw new Refusal(`Nothing was withdrawn: ${explainIds(result)}`);
  const { record, revived, repeating } = result;
  if (record !== undefined) context.onWrite?.({ memory: record });
  const more = result.ids.length > IDS_NAMED ? ` and ${result.ids.length - IDS_NAMED} more` : "";
  const done =
    record === undefined
      ? `Already withdrawn: ${listedIds(ids)}.`
      : `Withdrew ${listedIds(result.ids.slice(0, IDS_NAMED))}${more}.`;
  const remarks = [
    { heading: REVIVED, ids: revived },
    { heading: REPEATING, ids: repeating },
  ];
  return services.store.read((view) =>
    tasksAfterWrite(view, context, remarkLines(view, [`${done} ${WHAT_IS_LEFT}`], remarks)),
  );
}
