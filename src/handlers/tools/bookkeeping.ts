// The tools that name stored memories in a record of their own.
import { NONE } from "../../../schema/topics.js";
import { Refusal } from "../../runtime/errors.js";
import { labelMemories, withdrawMemories } from "../operations/bookkeeping.js";
import { countedMemories, listedIds } from "../words.js";
import type { Handler } from "./context.js";
import { explainIds, remarkLines } from "./replies.js";
import { replyToWrite } from "./tasks.js";

const IDS_NAMED = 200;
const WHAT_IS_LEFT =
  "No assistant is shown that text again, so leave it out of every note and summary. Tell the owner that it is still on the server's disk and in backups, and that they can read or restore it on their page.";
const REVIVED =
  "What it replaced is current again. If one of these is stale, note what holds now with its id in replaces; if it is just as private, ask the owner whether to withdraw it too:";
const REPEATING =
  "These other memories may repeat the detail. Ask the owner before withdrawing any of them:";

export const label: Handler<"label"> = async ({ ids, topic, past }, context) => {
  if (ids.length === 0) throw new Refusal('"ids" is empty. Find the ids with apocrypha_list.');
  if (topic === undefined && past === undefined) {
    throw new Refusal('Nothing was labelled: send "topic", "past" or both.');
  }
  const result = await labelMemories(context.services, context.writer, ids, { topic, past });
  if (result.kind !== "done") throw new Refusal(`Nothing was labelled: ${explainIds(result)}`);
  const labels = [
    topic && (topic === NONE ? "no topic" : `topic ${topic}`),
    past !== undefined && (past ? "past" : "not past"),
  ].filter(Boolean);
  const unchanged = new Set(ids).size - result.ids.length;
  const already = unchanged > 0 ? ` ${unchanged} had that already.` : "";
  const done = `Labelled ${countedMemories(result.ids.length)}: ${labels.join(", ")}.${already}`;
  return replyToWrite(context, result.record, () => [done]);
};

export const withdraw: Handler<"withdraw"> = async ({ ids }, context) => {
  if (ids.length === 0) throw new Refusal('"ids" is empty. Find the id with apocrypha_search.');
  const result = await withdrawMemories(context.services, context.writer, ids);
  if (result.kind !== "done") throw new Refusal(`Nothing was withdrawn: ${explainIds(result)}`);
  const more = result.ids.length > IDS_NAMED ? ` and ${result.ids.length - IDS_NAMED} more` : "";
  const done =
    result.record === undefined
      ? `Already withdrawn: ${listedIds(ids)}.`
      : `Withdrew ${listedIds(result.ids.slice(0, IDS_NAMED))}${more}.`;
  const remarks = [
    { heading: REVIVED, ids: result.revived },
    { heading: REPEATING, ids: result.repeating },
  ];
  return replyToWrite(context, result.record, (view) =>
    remarkLines(view, [`${done} ${WHAT_IS_LEFT}`], remarks),
  );
};
