import { WRITERS } from "../../../schema/files.js";
import { tools } from "../../../schema/tools.js";
import { commandPrefix, quoteArgument } from "../../runtime/invocation.js";
import type { ToolContext } from "../tools/context.js";
import { openToolbox } from "../tools/table.js";
import { withServices } from "./open.js";
import { EXIT, report, withCommand } from "./output.js";
import { undoWithdrawal } from "./undo.js";

export interface ToolCall {
  name: string;
  /** The tool's arguments, as they were typed. */
  given: object;
  json?: boolean;
  undo?: boolean;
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

export function runTool({ name, given, json, undo }: ToolCall): Promise<void> {
  return withServices(async (services) => {
    if (undo) return undoWithdrawal(services, given, { json });
    const context: ToolContext = { services, writer: WRITERS.commandLine, isOneOff: true };
    if (process.stdout.isTTY && !json) {
      const prefix = commandPrefix(services.config);
      context.terminal = (next, call) => asCommand(prefix, next, call);
    }
    const { text, isError, command } = await openToolbox(services).call(name, given, context);
    if (isError && !json) console.error(withCommand(text, command));
    else report({ json }, { ok: !isError, text, command }, [text]);
    if (isError) process.exitCode = EXIT.finding;
  });
}
