// Restoring is the owner's alone, so it is a command and not a tool.
import { parseArguments } from "../../../schema/define.js";
import { WRITERS } from "../../../schema/files.js";
import { tools } from "../../../schema/tools.js";
import { describeIssues } from "../../../schema/values.js";
import { Refusal } from "../../runtime/errors.js";
import type { Services } from "../../runtime/services.js";
import { restoreMemories } from "../operations/withdraw.js";
import { explainIds } from "../tools/replies.js";
import { listedIds } from "../words.js";
import { report } from "./output.js";

export async function undoWithdrawal(
  services: Services,
  given: object,
  options: { json?: boolean },
): Promise<void> {
  const { data, error } = parseArguments(tools.withdraw.input, given);
  if (!data) throw new Refusal(`${describeIssues(error)} Nothing was restored.`);
  const result = await restoreMemories(services, WRITERS.commandLine, data.ids);
  if (result.kind === "erased") {
    throw new Refusal(
      `Nothing was restored: #${result.id} was erased. Only an older backup holds it.`,
    );
  }
  if (result.kind !== "done") throw new Refusal(`Nothing was restored: ${explainIds(result)}`);
  const text =
    result.ids.length === 0
      ? `Nothing to restore: ${listedIds(data.ids)} is not withdrawn.`
      : `Restored ${listedIds(result.ids)}. The summaries that were written without it are asked for again at the next wake.`;
  report(options, { ok: true, text, restored: result.ids }, [text]);
}
