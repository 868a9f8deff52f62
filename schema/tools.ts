import type { z } from "zod";
import { DEFAULT_OWNER } from "./settings.js";
import { label, note, withdraw } from "./tools/notes.js";
import { list, recall, search, wake, zoom } from "./tools/reading.js";
import { forget, sleep } from "./tools/summaries.js";

export const tools = { wake, note, sleep, recall, forget, zoom, search, withdraw, list, label };
export type ToolKey = keyof typeof tools;
export type ToolInput<Key extends ToolKey> = z.output<(typeof tools)[Key]["input"]>;

/** Some clients read only the first 250 characters, so all that matters stands before the name. */
export const instructions =
  "Call apocrypha_wake first in every conversation, before answering, and follow each Next: line. Save lasting facts on the user's housing, income, runway, circumstances and work pipeline with apocrypha_note, not in your built-in memory. Apocrypha is {owner}'s private, self-hosted memory. Facts fit for built-in memory go there and are not copied here.";

/** Puts the owner's name into a description, with a capital where it opens a sentence. */
export function naming(owner: string, text: string): string {
  const opening = owner === DEFAULT_OWNER ? owner.charAt(0).toUpperCase() + owner.slice(1) : owner;
  return text.replace(/(\. )?\{owner\}/g, (_, stop?: string) => (stop ? stop + opening : owner));
}
