// The way into the tools, for every caller.
import { parseArguments } from "../../../schema/define.js";
import { type ToolKey, tools } from "../../../schema/tools.js";
import { describeIssues } from "../../../schema/values.js";
import { registeredTools } from "../../generated/tools.js";
import { DiskRefusal, describeForLog, Refusal } from "../../runtime/errors.js";
import { limitedTo } from "../../runtime/services.js";
import { label, withdraw } from "./bookkeeping.js";
import type { Handler, ToolContext } from "./context.js";
import { forget } from "./forget.js";
import { list } from "./list.js";
import { note } from "./note.js";
import { recall } from "./recall.js";
import { search } from "./search.js";
import { sleep } from "./sleep.js";
import { wake } from "./wake.js";
import { zoom } from "./zoom.js";

const handlers: { [Key in ToolKey]: Handler<Key> } = {
  wake,
  note,
  sleep,
  recall,
  forget,
  zoom,
  search,
  withdraw,
  list,
  label,
};

const UNEXPECTED =
  "The server hit an unexpected error. Try once more; if it repeats, tell the owner to look at the server's log.";
export const READ_ONLY =
  "The owner gave this connection read-only access, so it cannot save or change anything. If something should be saved, tell the owner, who can do it or allow writing on Apocrypha's Access page.";

export function limitedNotice(topics: readonly string[]): string {
  return `The owner limited this connection to these topics: ${topics.join(", ")}. It has no compressions to do, and should save nothing on other topics.`;
}

/** Why the caller may not use a tool. */
export function whyClosed(key: ToolKey, caller: Partial<ToolContext>): string | undefined {
  const { annotations, needsAllTopics } = tools[key];
  if (caller.isReadOnly && !annotations.readOnlyHint) return READ_ONLY;
  return caller.topics && needsAllTopics && limitedNotice(caller.topics);
}

function run<Key extends ToolKey>(key: Key, given: object, context: ToolContext): Promise<string> {
  const why = whyClosed(key, context);
  if (why) throw new Refusal(`Nothing was done. ${why}`);
  const input: (typeof tools)[Key]["input"] = tools[key].input;
  const parsed = parseArguments(input, given);
  if (!parsed.success) {
    const takes = Object.keys(input.shape).join(", ");
    throw new Refusal(
      `${describeIssues(parsed.error)} Nothing was done. Call ${tools[key].name} again; it takes: ${takes}.`,
    );
  }
  // Every handler gets only the store that its caller may see, so none has to check.
  const services = limitedTo(context.services, context.topics);
  return handlers[key](parsed.data, { ...context, services });
}

/** Any failure becomes a reply that is safe to show. `command` is the refusal's, for a terminal. */
export async function callTool(
  name: string,
  given: object,
  context: ToolContext,
): Promise<{ text: string; isError: boolean; command?: string }> {
  const { log } = context.services;
  const tool = registeredTools.get(name);
  if (!tool) throw new RangeError("No such tool");
  try {
    return { text: await run(tool.key, given, context), isError: false };
  } catch (error) {
    if (error instanceof DiskRefusal) log.warn({ tool: name }, error.message);
    if (error instanceof Refusal) {
      return { text: error.message, isError: true, command: error.command };
    }
    log.error({ tool: name, error: describeForLog(error) }, "A tool failed");
    return { text: UNEXPECTED, isError: true };
  }
}
