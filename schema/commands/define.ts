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
   * What is opened for its handler. "existing memory" is for commands that judge or copy one:
   * a memory that they had just made would look sound.
   */
  opens: "memory" | "existing memory" | "nothing";
  /** In the order in which they are typed. */
  arguments?: Record<string, Parameter>;
  /** `dryRun` is typed as `--dry-run`. */
  options: Record<string, Parameter>;
}

/** A command's arguments and options, by name, as its handler gets them. */
export type InputOf<Command extends CommandDefinition> = z.objectUtil.addQuestionMarks<
  ValuesOf<Command["options"] & (Command extends { arguments: infer Given } ? Given : unknown)>
>;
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

export const json = flag("print JSON");
export const yes = flag("do not ask first", "y");
export const force = flag("replace the file if it exists");
