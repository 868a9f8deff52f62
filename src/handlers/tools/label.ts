import { NONE } from "../../../schema/topics.js";
import type { LabelInput } from "../../generated/tools.js";
import { Refusal } from "../../runtime/errors.js";
import { labelMemories } from "../operations/label.js";
import { countedMemories } from "../words.js";
import type { ToolContext } from "./context.js";
import { explainIds } from "./replies.js";
import { tasksAfterWrite } from "./tasks.js";

export async function label(
  { ids, topic, past }: LabelInput,
  context: ToolContext,
): Promise<string> {
  if (ids.length === 0) throw new Refusal('"ids" is empty. Find the ids with apocrypha_list.');
  if (topic === undefined && past === undefined) {
    throw new Refusal('Nothing was labelled: send "topic", "past" or both.');
  }
  const result = await labelMemories(context.services, context.writer, ids, { topic, past });
  if (result.kind !== "done") throw new Refusal(`Nothing was labelled: ${explainIds(result)}`);
  if (result.record !== undefined) context.onWrite?.({ memory: result.record });
  const labels = [
    topic && (topic === NONE ? "no topic" : `topic ${topic}`),
    past !== undefined && (past ? "past" : "not past"),
  ].filter(Boolean);
  const unchanged = new Set(ids).size - result.ids.length;
  const already = unchanged > 0 ? ` ${unchanged} had that already.` : "";
  const done = `Labelled ${countedMemories(result.ids.length)}: ${labels.join(", ")}.${already}`;
  return context.services.store.read((view) => tasksAfterWrite(view, context, [done]));
}
