import { LIMITS } from "../../../schema/limits.js";
import { SEARCH_LIMITS } from "../../../schema/search.js";
import type { SearchInput } from "../../generated/tools.js";
import { Refusal } from "../../runtime/errors.js";
import type { View } from "../../runtime/store/view.js";
import type { Found } from "../../runtime/search/hits.js";
import { wordsOf } from "../../runtime/search/text/words.js";
import { counted } from "../words.js";
import type { ToolContext } from "./context.js";
import { takeFitting, warnings } from "./replies.js";

const TRY_ALSO =
  'again with "also": other words that a note might use, in each language that the owner uses';

function checkPeriod({ since, until }: SearchInput): void {
  if (since && until && since.slice(0, until.length) > until) {
    throw new Refusal(`"since" (${since}) is after "until" (${until}). Swap them or drop one.`);
  }
}

function noMatches({ query, also = [], since, until }: SearchInput): string {
  if ([query, ...also].every((text) => wordsOf(text).length === 0)) {
    return `0 matches: the query holds only very common words or punctuation. Name a thing, a person, an amount or a month, search ${TRY_ALSO}, or use apocrypha_recall for exact text.`;
  }
  const dates = since || until ? "wider dates, " : "";
  const words = also.length > 0 ? "other words, another language" : TRY_ALSO;
  return `0 matches. Try ${words}, ${dates}or apocrypha_recall for a pattern.`;
}

function thinNotice({ also = [] }: SearchInput, { ids, isLoose }: Found, limit: number): string[] {
  const isThin = isLoose || ids.length < Math.min(limit, SEARCH_LIMITS.thinHits);
  if (also.length > 0 || ids.length === 0 || !isThin) return [];
  return [`If the answer is not here, search ${TRY_ALSO}.`];
}

function coverageNotice(view: View, first: number): string[] {
  if (first === 0) return [];
  return [
    `Only the newest ${view.count - first} memories were searched, from #${first} on. apocrypha_recall reaches the older ones.`,
  ];
}

export async function search(input: SearchInput, { services }: ToolContext): Promise<string> {
  checkPeriod(input);
  const { query: text, also, since, until, limit = LIMITS.searchHitsByDefault } = input;
  const query = { text, also, since, until };
  return services.store.readAround(
    (view) => services.searchIndex.best(view, query, limit),
    (view, found) => {
      const lines = takeFitting(found.ids.map((id) => view.memory(id).line));
      const heading =
        lines.length === 0
          ? noMatches(input)
          : `${counted(lines.length, "match", "matches")}, best first.`;
      const notices = [...thinNotice(input, found, limit), ...coverageNotice(view, found.first)];
      return [heading, ...warnings(view), ...lines, ...notices].join("\n");
    },
  );
}
