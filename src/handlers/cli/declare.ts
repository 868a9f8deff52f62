// Turns the declarations of commands and tools into commander's terms.
import { Argument, type Command, InvalidArgumentError, Option } from "commander";
import { z } from "zod";
import type { CommandDefinition, OptionDefinition } from "../../../schema/commands/define.js";
import type { ToolDefinition } from "../../../schema/define.js";
import { DEFAULT_OWNER } from "../../../schema/settings.js";
import { naming, tools } from "../../../schema/tools.js";

/** Gets the arguments and the options together, by name. */
type Run = (input: Record<string, unknown>) => Promise<void>;

const JSON_OPTION = new Option("--json", "print JSON");

/** The schema that is left without `.optional()` and the steps that tidy its input. */
function bare(schema: z.ZodTypeAny): z.ZodTypeAny {
  if (schema instanceof z.ZodOptional) return bare(schema.unwrap() as z.ZodTypeAny);
  return schema instanceof z.ZodEffects ? bare(schema.innerType() as z.ZodTypeAny) : schema;
}

/** Makes a bad value wrong usage. */
function check(target: Argument | Option, called: string, schema: z.ZodType<unknown>): void {
  const kind = bare(schema);
  if (kind instanceof z.ZodEnum) return void target.choices(kind.options as string[]);
  target.argParser((typed: string): unknown => {
    const result = schema.safeParse(typed);
    if (result.success) return result.data;
    throw new InvalidArgumentError(`The ${called} ${result.error.issues[0]?.message}.`);
  });
}

function argumentFor(name: string, schema: z.ZodTypeAny): Argument {
  const form = schema.isOptional() ? `[${name}]` : `<${name}>`;
  const argument = new Argument(form, schema.description);
  check(argument, name, schema);
  return argument;
}

function optionFor(name: string, { short, takes, description, schema }: OptionDefinition): Option {
  const long = `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
  const flags = short ? `-${short}, ${long}` : long;
  const option = new Option(takes ? `${flags} <${takes}>` : flags, description);
  if (takes) check(option, takes, schema);
  return option;
}

export function declareCommand(
  program: Command,
  name: string,
  { summary, arguments: declared = {}, options = {}, hasNoJson }: CommandDefinition,
  run: Run,
): void {
  const [first = "", second] = name.split(" ");
  const parent = program.commands.find((command) => command.name() === first) ?? program;
  const command = parent.command(second ?? first).description(summary);
  for (const entry of Object.entries(declared)) command.addArgument(argumentFor(...entry));
  for (const entry of Object.entries(options)) command.addOption(optionFor(...entry));
  if (!hasNoJson) command.addOption(JSON_OPTION);
  command.action((...values: unknown[]) => {
    const given = Object.keys(declared).map((key, at) => [key, values[at]] as const);
    return run({ ...command.optsWithGlobals(), ...Object.fromEntries(given) });
  });
}

/** A list of ids or of texts may be given in parts: `--replaces 12 --replaces 40`. */
function toolOptions(name: string, schema: z.ZodTypeAny): Option[] {
  const kind = bare(schema);
  if (kind instanceof z.ZodBoolean) {
    return [new Option(`--${name}`, schema.description), new Option(`--no-${name}`, "Says false.")];
  }
  const item = kind instanceof z.ZodArray ? bare(kind.element as z.ZodTypeAny) : undefined;
  const gather = (value: string, earlier?: string | string[]): string | string[] => {
    if (earlier === undefined) return value;
    if (item instanceof z.ZodNumber) return [earlier, value].join();
    if (item instanceof z.ZodString) return [earlier, value].flat();
    throw new InvalidArgumentError("That option can be given only once.");
  };
  return [new Option(`--${name} <value>`, schema.description).argParser(gather)];
}

/** The last positional argument takes the remaining words, so that a text needs no quotes. */
function readPositional({ positional }: ToolDefinition, words: string[]): Record<string, string> {
  const last = positional.length - 1;
  const values = [...words.slice(0, last), words.slice(last).join(" ")].slice(0, words.length);
  return Object.fromEntries(values.map((value, index) => [positional[index] ?? "", value]));
}

/** Only what is missing or doubled is wrong usage. The tool judges the values, as it does a client's. */
function readCall(tool: ToolDefinition, command: Command): Record<string, unknown> {
  const flags = command.opts();
  const positional = readPositional(tool, command.args);
  const given = { ...positional, ...flags };
  for (const [name, schema] of Object.entries(tool.input.shape)) {
    if (name in positional && name in flags) command.error(`error: '${name}' is given twice`);
    // Otherwise `note Rent rose. --pin false` would pin "Rent rose. false", for good.
    const after = process.argv[process.argv.indexOf(`--${name}`) + 1] ?? "";
    if (flags[name] === true && /^(true|false)$/i.test(after)) {
      command.error(`error: '--${name}' takes no value; write --${name} or --no-${name}`);
    }
    if (!(name in given) && !schema.isOptional()) command.error(`error: missing '${name}'`);
  }
  if (tool.needsOneOf?.every((name) => !(name in given))) {
    command.error(`error: missing '${tool.needsOneOf.join("' or '")}'`);
  }
  return given;
}

export function declareTool(program: Command, name: string, tool: ToolDefinition, run: Run): void {
  const command = program
    .command(name)
    .summary(tool.title)
    .description(naming(DEFAULT_OWNER, tool.description));
  for (const argument of tool.positional) {
    command.argument(argument === tool.positional.at(-1) ? `[${argument}...]` : `[${argument}]`);
  }
  for (const entry of Object.entries(tool.input.shape)) {
    for (const option of toolOptions(...entry)) command.addOption(option);
  }
  if (tool.name === tools.withdraw.name) command.option("--undo", "bring withdrawn memories back");
  command.addOption(JSON_OPTION).action(() => run(readCall(tool, command)));
}
