import type { Command } from "commander";
import type { z } from "zod";
import { DEFAULT_OWNER } from "../../../schema/settings.js";
import { WRITERS } from "../../../schema/files.js";
import { naming, tools } from "../../../schema/tools.js";
import { commandPrefix } from "../../runtime/invocation.js";
import type { Services } from "../../runtime/services.js";
import type { ToolContext } from "../tools/context.js";
import { openToolbox } from "../tools/table.js";
import { asTyped, EXIT, JSON_OPTION, type JsonOption, report, withServices } from "./run.js";
import { asCommand, optionsFor, readPositional, type Tool } from "./tool-arguments.js";
import { undoWithdrawal } from "./undo.js";

type Flags = JsonOption & { undo?: boolean } & Record<string, unknown>;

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

function hasFault({ store }: Services): Promise<boolean> {
  return store.read(({ fault }) => fault !== undefined).catch(() => false);
}

async function runTool(tool: Tool, command: Command): Promise<void> {
  const { json, undo, ...flags } = command.opts<Flags>();
  const given = readArguments(tool, command, flags);
  if (undo) return withServices((services) => undoWithdrawal(services, given, { json }));
  const { text, isError } = await withServices(async (services) => {
    const context: ToolContext = { services, writer: WRITERS.commandLine };
    if (process.stdout.isTTY && !json) {
      const prefix = commandPrefix(services.config);
      context.terminal = (name, call) => asCommand(prefix, name, call);
    }
    const reply = await openToolbox(services).call(tool.name, given, context);
    // Other refusals can quote memories, which must stay as they are.
    const isFault = reply.isError && !json && (await hasFault(services));
    return isFault ? { ...reply, text: asTyped(reply.text) } : reply;
  });
  if (isError && !json) console.error(text);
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
    command.option(...JSON_OPTION).action(() => runTool(tool, command));
  }
}
