import { z } from "zod";

type Schema<Value> = z.ZodType<Value, z.ZodTypeDef, unknown>;

export interface OptionDefinition<Value = unknown> {
  description: string;
  schema: Schema<Value>;
  /** What help calls its value, as in `--output <file>`. Without it, the option is a flag. */
  takes?: string;
  /** The letter of its short form. */
  short?: string;
}

export interface CommandDefinition {
  summary: string;
  /**
   * Unless this says otherwise, the memory is opened for its handler, and made if need be. Commands
   * that judge or copy one need an "existing memory": one that they had just made would look sound.
   */
  opens?: "existing memory" | "nothing";
  /** In the order in which they are typed. One may be left out if its schema takes undefined. */
  arguments?: Record<string, Schema<unknown>>;
  /** `dryRun` is typed as `--dry-run`. */
  options?: Record<string, OptionDefinition>;
  /** Every other command takes `--json`. */
  hasNoJson?: true;
}

/** A command's arguments and options, by name, as its handler gets them. */
export type InputOf<Command> = ArgumentsOf<Command> & OptionsOf<Command> & { json?: boolean };
type ArgumentsOf<Command> = Command extends { arguments: infer Shape extends z.ZodRawShape }
  ? z.output<z.ZodObject<Shape>>
  : unknown;
type OptionsOf<Command> = Command extends { options: infer Options }
  ? { [Name in keyof Options]: Options[Name] extends OptionDefinition<infer Value> ? Value : never }
  : unknown;

export function flag(description: string, short?: string): OptionDefinition<boolean | undefined> {
  return { description, short, schema: z.boolean().optional() };
}

export function option<Value>(
  takes: string,
  schema: Schema<Value>,
  description: string,
): OptionDefinition<Value | undefined> {
  return { takes, description, schema: schema.optional() };
}

export function text(takes: string, description: string): OptionDefinition<string | undefined> {
  return option(takes, z.string(), description);
}
