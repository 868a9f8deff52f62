import { z } from "zod";

/** An argument or an option. It may be left out if its schema takes undefined. */
export interface Parameter<Value = unknown> {
  description: string;
  schema: z.ZodType<Value, z.ZodTypeDef, unknown>;
  /** What help calls an option's value, as in `--output <file>`. Without it, an option is a flag. */
  takes?: string;
  /** The letter of an option's short form. */
  short?: string;
}

export interface CommandDefinition {
  summary: string;
  /**
   * Unless this says otherwise, the memory is opened for its handler, and made if need be. Commands
   * that judge or copy one need an "existing memory": one that they had just made would look sound.
   */
  opens?: "existing memory" | "nothing";
  /** In the order in which they are typed. */
  arguments?: Record<string, Parameter>;
  /** `dryRun` is typed as `--dry-run`. */
  options?: Record<string, Parameter>;
  /** Every other command takes `--json`. */
  hasNoJson?: true;
}

/** A command's arguments and options, by name, as its handler gets them. */
export type InputOf<Command> = z.objectUtil.addQuestionMarks<
  ValuesOf<Part<Command, "arguments"> & Part<Command, "options">>
> & { json?: boolean };
type Part<Command, Key> = Key extends keyof Command ? Command[Key] : unknown;
type ValuesOf<Declared> = {
  [Name in keyof Declared]: Declared[Name] extends Parameter<infer Value> ? Value : never;
};

export function argument<Value>(
  description: string,
  schema: Parameter<Value>["schema"],
): Parameter<Value> {
  return { description, schema };
}

export function flag(description: string, short?: string): Parameter<boolean | undefined> {
  return { description, short, schema: z.boolean().optional() };
}

export function text(takes: string, description: string): Parameter<string | undefined> {
  return { takes, description, schema: z.string().optional() };
}

export function oneOf<Choice extends string>(
  takes: string,
  description: string,
  choices: readonly Choice[],
): Parameter<Choice | undefined> {
  return { takes, description, schema: z.enum(choices as [Choice]).optional() };
}
