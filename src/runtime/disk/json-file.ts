import fs from "node:fs";
import { basename } from "node:path";
import type { z } from "zod";
import { errorCode, Refusal } from "../errors.js";
import { replaceFile } from "./durable.js";

/** Gives undefined when there is no such file. `remedy` is the advice for a damaged one. */
export function readJsonFile<Value>(
  path: string,
  schema: z.ZodType<Value, z.ZodTypeDef, unknown>,
  remedy: string,
): Value | undefined {
  try {
    return schema.parse(JSON.parse(fs.readFileSync(path, "utf8")));
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    if (errorCode(error)) throw error;
    throw new Refusal(`${basename(path)} is damaged or from a newer version. ${remedy}`);
  }
}

export function writeJsonFile(path: string, value: object): Promise<void> {
  return replaceFile(path, [Buffer.from(`${JSON.stringify(value)}\n`)]);
}
