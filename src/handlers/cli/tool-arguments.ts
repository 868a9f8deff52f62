// A tool's arguments as the command line takes them, and a call as a command.
import { Option } from "commander";
import type { z } from "zod";
import { tools } from "../../../schema/tools.js";
import { flag } from "../../../schema/values.js";
import { quoteArgument } from "../../runtime/invocation.js";

export type Tool = (typeof tools)[keyof typeof tools];

/** Given twice, these make a list: --replaces 12 --replaces 40. */
const GATHERED: Record<string, (value: string, earlier?: string | string[]) => string | string[]> =
  {
    replaces: (value, earlier) => [earlier ?? [], value].flat().join(),
    also: (value, earlier) => (earlier === undefined ? value : [earlier, value].flat()),
  };

export function optionsFor(name: string, schema: z.ZodTypeAny): Option[] {
  const isFlag = (schema._def as { innerType?: unknown }).innerType === flag;
  if (isFlag) return [new Option(`--${name}`, schema.description), new Option(`--no-${name}`)];
  const option = new Option(`--${name} <value>`, schema.description);
  const gather = GATHERED[name];
  return [gather ? option.argParser(gather) : option];
}

/** The last positional argument takes the remaining words, so that a text needs no quotes. */
export function readPositional({ positional }: Tool, words: string[]): Record<string, string> {
  const last = positional.length - 1;
  const values = [...words.slice(0, last), words.slice(last).join(" ")].slice(0, words.length);
  return Object.fromEntries(values.map((value, index) => [positional[index] ?? "", value]));
}

export function asCommand(prefix: string, name: keyof typeof tools, given: object): string {
  const words = Object.entries(given).map(([argument, value]) => {
    if (value === true) return `--${argument}`;
    const typed = quoteArgument(typeof value === "string" ? value : JSON.stringify(value));
    return tools[name].positional.includes(argument) ? typed : `--${argument} ${typed}`;
  });
  return [prefix, name, ...words].join(" ");
}
