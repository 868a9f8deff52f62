import { parseArguments } from "../../../schema/define.js";
import { WRITERS } from "../../../schema/files.js";
import { tools } from "../../../schema/tools.js";
import { describeIssues } from "../../../schema/values.js";
import { Refusal } from "../../runtime/errors.js";
import { commandPrefix, quoteArgument } from "../../runtime/invocation.js";
import type { Services } from "../../runtime/services.js";
import { restoreMemories } from "../operations/bookkeeping.js";
import type { ToolContext } from "../tools/context.js";
import { explainIds } from "../tools/replies.js";
import { callTool } from "../tools/table.js";
import { listedIds } from "../words.js";
import { report } from "./terminal.js";

/** The tool's arguments, as they were typed, and the command's own flags. */
type Call = { json?: boolean; undo?: boolean };

/** Restoring is the owner's alone, so it is a command and not a tool. */
async function undoWithdrawal(services: Services, given: object, json?: boolean): Promise<void> {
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
  report({ json }, { ok: true, text, restored: result.ids }, [text]);
}

/** A call that a reply suggests, as a command to paste. */
function asCommand(prefix: string, name: keyof typeof tools, given: object): string {
  const words = Object.entries(given).map(([argument, value]) => {
    if (typeof value === "boolean") return value ? `--${argument}` : `--no-${argument}`;
    const typed = quoteArgument(typeof value === "string" ? value : JSON.stringify(value));
    return tools[name].positional.includes(argument) ? typed : `--${argument} ${typed}`;
  });
  return [prefix, name, ...words].join(" ");
}

export async function runTool(services: Services, name: string, call: Call): Promise<void> {
  const { json, undo, ...given } = call;
  if (undo) return undoWithdrawal(services, given, json);
  const context: ToolContext = { services, writer: WRITERS.commandLine, isOneOff: true };
  if (process.stdout.isTTY && !json) {
    const prefix = commandPrefix(services.config);
    context.terminal = (next, suggested) => asCommand(prefix, next, suggested);
  }
  const { text, isError, command } = await callTool(name, given, context);
  if (isError && !json) throw new Refusal(text, command);
  report(call, { ok: !isError, text, command }, [text]);
}
