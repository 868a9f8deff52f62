// Turns a command's declaration into commander's terms.
import { Argument, type Command, InvalidArgumentError, Option } from "commander";
import { z } from "zod";
import type { CommandDefinition, Parameter } from "../../../schema/commands/define.js";

function checked<Target extends Argument | Option>(
  target: Target,
  called: string,
  { schema }: Parameter,
): Target {
  const required: unknown = schema instanceof z.ZodOptional ? schema.unwrap() : schema;
  target.default(schema.safeParse(undefined).data);
  if (required instanceof z.ZodEnum) target.choices(required.options as string[]);
  else {
    target.argParser((typed: string) => {
      const { data, error } = schema.safeParse(typed);
      if (error) throw new InvalidArgumentError(`The ${called} ${error.issues[0]?.message}.`);
      return data;
    });
  }
  return target;
}

function argumentFor(name: string, parameter: Parameter): Argument {
  const form = parameter.schema.isOptional() ? `[${name}]` : `<${name}>`;
  return checked(new Argument(form, parameter.description), name, parameter);
}

function optionFor(name: string, parameter: Parameter): Option {
  const { short, takes, description } = parameter;
  const long = `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
  const flags = short ? `-${short}, ${long}` : long;
  if (!takes) return new Option(flags, description);
  return checked(new Option(`${flags} <${takes}>`, description), takes, parameter);
}

export function declareCommand(
  program: Command,
  name: string,
  definition: CommandDefinition,
  run: (input: object) => Promise<void>,
): void {
  const [first = "", second] = name.split(" ");
  const parent = program.commands.find((command) => command.name() === first) ?? program;
  const command = parent.command(second ?? first).description(definition.summary);
  const declared = Object.entries(definition.arguments ?? {});
  for (const entry of declared) command.addArgument(argumentFor(...entry));
  for (const entry of Object.entries(definition.options)) command.addOption(optionFor(...entry));
  command.action(() => {
    const values = declared.map(([key], at): [string, unknown] => [key, command.processedArgs[at]]);
    return run({ ...command.optsWithGlobals(), ...Object.fromEntries(values) });
  });
}
