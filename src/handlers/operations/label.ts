import { NONE, type Topic } from "../../../schema/topics.js";
import type { Services } from "../../runtime/services.js";
import { putTogetherForIds } from "../../runtime/store/log/memory.js";
import {
  appendRecords,
  type Changed,
  checkIds,
  type IdProblem,
  writeBookkeeping,
} from "./bookkeeping.js";

export interface Labels {
  topic?: Topic | typeof NONE;
  past?: boolean;
}

export type Labelled = Changed | IdProblem;

/** Sets a topic, `past` or both on stored memories. Those that have them already cost no record. */
export function labelMemories(
  services: Services,
  writer: string,
  ids: number[],
  { topic, past }: Labels,
): Promise<Labelled> {
  return writeBookkeeping(services, async (transaction): Promise<Labelled> => {
    const { view } = transaction;
    const problem = checkIds(view, ids);
    if (problem) return problem;
    const differs = (id: number): boolean =>
      (topic !== undefined && topic !== (view.standings.topicOf(id) ?? NONE)) ||
      (past !== undefined && past !== view.standings.isPast(id));
    const open = [...new Set(ids)].filter(differs);
    const markers = { topic, past, notpast: past === false };
    const texts = putTogetherForIds("labels", open, { markers, words: "" });
    return appendRecords(transaction, writer, texts, open);
  });
}
