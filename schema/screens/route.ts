import { z } from "zod";

type Schema<Input> = z.ZodType<Input, z.ZodTypeDef, unknown>;

/** One address of the owner's page. `input` reads the path's `:names` with the query or the form. */
interface PageRoute<Input> {
  method: "GET" | "POST";
  path: string;
  input: Schema<Input>;
  /** It answers with a file, so signing in cannot lead to it. */
  isDownload?: boolean;
}

export const nothing = z.object({});
export const checkbox = z.string().optional().transform(Boolean);

/** An address on this site, so that no form can lead elsewhere. */
export const ownAddress = z.string().regex(/^\/(?!\/)[\w/?=&%.,+*~-]{0,10000}$/);

export function oneOf<const Values extends [string, ...string[]]>(
  values: Values,
): z.ZodEnum<Values> {
  return z.enum(values, { message: `must be one of ${values.join(", ")}` });
}

export function get<Input>(path: string, input: Schema<Input>): PageRoute<Input> {
  return { method: "GET", path, input };
}

export function post<Input>(path: string, input: Schema<Input>): PageRoute<Input> {
  return { method: "POST", path, input };
}
