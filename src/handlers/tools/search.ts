import { LIMITS } from "../../../schema/limits.js";
import type { SearchInput } from "../../generated/tools.js";
import { Refusal } from "../../runtime/errors.js";
import { StaleView, type View } from "../../runtime/memory/view.js";
import { wordsOf } from "../../runtime/search/words.js";
import type { ToolContext } from "./context.js";
import { counted, memoryLine, takeFitting, warnings } from "./replies.js";

function checkPeriod({ since, until }: SearchInput): void {
  if (since && until && since.slice(0, until.length) > until) {
    throw new Refusal(`"since" (${since}) is after "until" (${until}). Swap them or drop one.`);
  }
}

function noMatches({ query, since, until }: SearchInput): string {
  if (wordsOf(query).length === 0) {
    return "0 matches: the query holds only very common words or punctuation. Name a thing, a person, an amount or a month, or use apocrypha_recall for exact text.";
  }
  const dates = since || until ? "wider dates, " : "";
  return `0 matches. Try ${dates}other words, another language, or apocrypha_recall for a pattern.`;
}

function coverageNotice(view: View, first: number): string[] {
  if (first === 0) return [];
  return [
    `Only the newest ${view.count - first} memories were searched, from #${first} on. apocrypha_recall reaches the older ones.`,
  ];
}

export async function search(input: SearchInput, { services }: ToolContext): Promise<string> {
  checkPeriod(input);
  const { store, searchIndex } = services;
  const { query: text, since, until, limit = LIMITS.searchHitsByDefault } = input;
  const before = await store.read((view) => view);
  const { ids, first } = await searchIndex.search(before, { text, since, until }, limit);
  return store.read((view) => {
    if (view.generation !== before.generation) throw new StaleView();
    const lines = takeFitting(ids.map((id) => memoryLine(view, view.memory(id))));
    const heading =
      lines.length === 0
        ? noMatches(input)
        : `${counted(lines.length, "match", "matches")}, best first.`;
    return [heading, ...warnings(view), ...lines, ...coverageNotice(view, first)].join("\n");
  });
}
