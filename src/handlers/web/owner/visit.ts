import type { z } from "zod";
import { WRITERS } from "../../../../schema/files.js";
import { tools } from "../../../../schema/tools.js";
import { describeIssues } from "../../../../schema/values.js";
import type { Clients } from "../../../runtime/auth/clients.js";
import type { OwnerKey } from "../../../runtime/auth/owner-key.js";
import { Refusal } from "../../../runtime/errors.js";
import type { Services } from "../../../runtime/services.js";
import type { Toolbox, ToolReply } from "../../../runtime/toolbox.js";
import type { Markup } from "../kit/html.js";
import type { ToolContext } from "../../tools/context.js";

export interface Site {
  origin: string;
  services: Services;
  toolbox: Toolbox<ToolContext>;
  clients: Clients;
  ownerKey: OwnerKey;
}

export interface Session {
  /** What a form has just done, shown once on the page that it leads to. */
  outcome?: Markup;
}

/** One request of the signed-in owner. */
export interface Visit extends Site {
  session: Session;
  /** The path's parameters, with the query or the form. */
  fields: object;
}

/** The address or the form is wrong, as opposed to the store. */
export class BadRequest extends Refusal {
  constructor(
    message: string,
    readonly status = 400,
  ) {
    super(message);
  }
}

export function parse<Value>(
  schema: z.ZodType<Value, z.ZodTypeDef, unknown>,
  fields: object,
): Value {
  const parsed = schema.safeParse(fields);
  if (!parsed.success) throw new BadRequest(describeIssues(parsed.error));
  return parsed.data;
}

export function callTool(
  { toolbox, services }: Site,
  tool: keyof typeof tools,
  given: object,
): Promise<ToolReply> {
  return toolbox.call(tools[tool].name, given, { services, writer: WRITERS.page });
}

/** A tool's refusal, without the part that tells a model what to call next. */
export function reasonOf({ text }: ToolReply): string {
  const [reason = ""] = text.split("\n");
  return reason
    .replace(/^Not saved: /, "")
    .replace(/^"text"/, "the text")
    .replace(/Save this one with "pin".*/, "Unpin another first, or save this one unpinned.")
    .replace(/"replaces" can only name earlier memories, and /, "")
    .replace(/( Nothing was done\.)? [^.]*apocrypha_.*/, "")
    .replace(/^./, (first) => first.toUpperCase());
}
