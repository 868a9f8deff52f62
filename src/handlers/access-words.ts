// What a client may do, in the words that the commands and the page share.
import type { Limits } from "../../schema/grants.js";
import type { Topic } from "../../schema/topics.js";
import { refusalOf } from "../runtime/errors.js";
import type { Services } from "../runtime/services.js";
import { countedMemories } from "./words.js";

export const CALENDAR_WARNING =
  "Anyone with the address can read the memories that have dates, and so can a calendar service that subscribes.";

export function listTopics(topics: Topic[]): string {
  return new Intl.ListFormat("en-GB").format(topics);
}

/** Such as "work and money (12 memories now)". Access can be given while the log cannot be read. */
export async function describeTopics(
  { store }: Services,
  topics: Limits["topics"],
): Promise<string> {
  if (!topics) return "every memory";
  const only = `only ${listTopics(topics)}`;
  const count = await store
    .read(({ present }) => topics.reduce((sum, topic) => sum + present.count({ topic }), 0))
    .catch(refusalOf);
  return typeof count === "number" ? `${only} (${countedMemories(count)} now)` : only;
}
