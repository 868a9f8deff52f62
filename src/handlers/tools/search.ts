import { LIMITS } from "../../../schema/limits.js";
import { SEARCH_LIMITS } from "../../../schema/search.js";
import type { ToolInput } from "../../../schema/tools.js";
import { Refusal } from "../../runtime/errors.js";
import { wordsOf } from "../../runtime/search/text/words.js";
import { counted } from "../words.js";
import type { Handler } from "./context.js";
import { linesOf, takeFitting, warnings } from "./replies.js";

const TRY_ALSO =
  'again with "also": other words that a note might use, in each language that the owner uses';

function noMatches({ query, also = [], since, until }: ToolInput<"search">): string {
  if ([query, ...also].every((text) => wordsOf(text).length === 0)) {
    return `0 matches: the query holds only very common words or punctuation. Name a thing, a person, an amount or a month, search ${TRY_ALSO}, or use apocrypha_recall for exact text.`;
  }
  const dates = since || until ? "wider dates, " : "";
  const words = also.length > 0 ? "other words, another language" : TRY_ALSO;
  return `0 matches. Try ${words}, ${dates}or apocrypha_recall for a pattern.`;
}

export const search: Handler<"search"> = (input, { services }) => {
  const { query: text, also, since, until, limit = LIMITS.searchHitsByDefault } = input;
  if (since && until && since.slice(0, until.length) > until) {
    throw new Refusal(`"since" (${since}) is after "until" (${until}). Swap them or drop one.`);
  }
  return services.store.readAround(
    (view) => services.searchIndex.best(view, { text, also, since, until }, limit),
    (view, { ids, isLoose, first }) => {
      const lines = takeFitting(linesOf(view, ids));
      const found = `${counted(lines.length, "match", "matches")}, best first.`;
      const reply = [ids.length > 0 ? found : noMatches(input), ...warnings(view), ...lines];
      const isThin = isLoose || ids.length < Math.min(limit, SEARCH_LIMITS.thinHits);
      if (isThin && ids.length > 0 && !also?.length) {
        reply.push(`If the answer is not here, search ${TRY_ALSO}.`);
      }
      if (first > 0) {
        reply.push(
          `Only the newest ${view.count - first} memories were searched, from #${first} on. apocrypha_recall reaches the older ones.`,
        );
      }
      return reply.join("\n");
    },
  );
};
