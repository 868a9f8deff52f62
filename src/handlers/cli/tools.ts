import type { Command } from "commander";
import type { z } from "zod";
import { DEFAULT_OWNER } from "../../../schema/settings.js";
import { WRITERS } from "../../../schema/files.js";
import { naming, tools } from "../../../schema/tools.js";
import { commandPrefix } from "../../runtime/invocation.js";
import type { ToolContext } from "../tools/context.js";
import { openToolbox } from "../tools/table.js";
import { withServices } from "./open.js";
import { EXIT, report, withCommand } from "./output.js";
import { asCommand, optionsFor, readPositional, type Tool } from "./tool-arguments.js";
import { undoWithdrawal } from "./undo.js";

type Flags = { json?: boolean; undo?: boolean } & Record<string, unknown>;

function readArguments(tool: Tool, command: Command, flags: object): object {
  const positional = readPositional(tool, command.args);
  const given = { ...positional, ...flags };
  for (const [name, schema] of Object.entries<z.ZodTypeAny>(tool.input.shape)) {
    if (name in positional && name in flags) command.error(`error: '${name}' is given twice`);
    if (!(name in given) && !schema.isOptional()) command.error(`error: missing '${name}'`);
  }
  if (tool.needsOneOf?.every((name) => !(name in given))) {
    command.error(`error: missing '${tool.needsOneOf.join("' or '")}'`);
  }
  return given;
}

async function runTool(tool: Tool, command: Command): Promise<void> {
  const { json, undo, ...flags } = command.opts<Flags>();
  const given = readArguments(tool, command, flags);
  if (undo) return withServices((services) => undoWithdrawal(services, given, { json }));
  const {
    text,
    isError,
    command: remedy,
  } = await withServices(async (services) => {
    const context: ToolContext = { services, writer: WRITERS.commandLine };
    if (process.stdout.isTTY && !json) {
      const prefix = commandPrefix(services.config);
      context.terminal = (name, call) => asCommand(prefix, name, call);
    }
    return openToolbox(services).call(tool.name, given, context);
  });
  if (isError && !json) console.error(withCommand(text, remedy));
  else report({ json }, { ok: !isError, text }, [text]);
  if (isError) process.exitCode = EXIT.finding;
}

export function addToolCommands(program: Command): void {
  for (const [name, tool] of Object.entries(tools)) {
    const command = program
      .command(name)
      .summary(tool.title)
      .description(naming(DEFAULT_OWNER, tool.description));
    for (const argument of tool.positional) {
      command.argument(argument === tool.positional.at(-1) ? `[${argument}...]` : `[${argument}]`);
    }
    for (const [argument, schema] of Object.entries<z.ZodTypeAny>(tool.input.shape)) {
      for (const option of optionsFor(argument, schema)) command.addOption(option);
    }
    if (tool === tools.withdraw) command.option("--undo", "bring withdrawn memories back");
    command.option("--json", "print JSON").action(() => runTool(tool, command));
  }
}
