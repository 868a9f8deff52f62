import { type Command, Option } from "commander";
import type { z } from "zod";
import { DEFAULT_OWNER } from "../../../schema/config.js";
import { WRITERS } from "../../../schema/files.js";
import { naming, tools } from "../../../schema/tools.js";
import { flag } from "../../../schema/values.js";
import { openToolbox } from "../tools/table.js";
import { EXIT, JSON_OPTION, type JsonOption, report, withServices } from "./run.js";

type Tool = (typeof tools)[keyof typeof tools];

function optionsFor(name: string, schema: z.ZodTypeAny): Option[] {
  const isFlag = (schema._def as { innerType?: unknown }).innerType === flag;
  if (isFlag) return [new Option(`--${name}`, schema.description), new Option(`--no-${name}`)];
  // Given twice, it makes a list: --replaces 12 --replaces 40.
  const gather = (value: string, earlier?: string): string =>
    earlier === undefined || name !== "replaces" ? value : `${earlier},${value}`;
  return [new Option(`--${name} <value>`, schema.description).argParser(gather)];
}

/** The last positional argument takes the remaining words, so that a text needs no quotes. */
function readPositional({ positional }: Tool, words: string[]): Record<string, string> {
  const last = positional.length - 1;
  const values = [...words.slice(0, last), words.slice(last).join(" ")].slice(0, words.length);
  return Object.fromEntries(values.map((value, index) => [positional[index] ?? "", value]));
}

async function runTool(tool: Tool, command: Command): Promise<void> {
  const { json, ...flags } = command.opts<JsonOption & Record<string, unknown>>();
  const positional = readPositional(tool, command.args);
  const given = { ...positional, ...flags };
  for (const [name, schema] of Object.entries<z.ZodTypeAny>(tool.input.shape)) {
    if (name in positional && name in flags) command.error(`error: '${name}' is given twice`);
    if (!(name in given) && !schema.isOptional()) command.error(`error: missing '${name}'`);
  }
  const { text, isError } = await withServices((services) =>
    openToolbox(services).call(tool.name, given, { services, writer: WRITERS.commandLine }),
  );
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
    command.option(...JSON_OPTION).action(() => runTool(tool, command));
  }
}
