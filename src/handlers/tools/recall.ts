import type { RecallInput } from "../../generated/tools.js";
import { Refusal } from "../../runtime/errors.js";
import type { View } from "../../runtime/store/view.js";
import { compilePattern, plainPattern } from "../../runtime/recall/pattern.js";
import type { Recaller } from "../../runtime/recall/recaller.js";
import type { Matches } from "../../runtime/recall/scan.js";
import { counted } from "../words.js";
import type { ToolContext } from "./context.js";
import { ROOM, takeFitting, warnings } from "./replies.js";

const MOST_LINES = Math.ceil(ROOM / "#0 2026-01-01 x\n".length);

/** `$1,450` and `403(b)` are patterns too, but not the ones that were meant. */
async function find(
  recaller: Recaller,
  view: View,
  given: string,
): Promise<Matches & { isPlain?: true }> {
  const [pattern, plain] = [compilePattern(given), plainPattern(given)];
  if (!("invalid" in pattern)) {
    const matches = await recaller.find(view, pattern, MOST_LINES);
    if (matches.total > 0 || plain.source === pattern.source) return matches;
  }
  const matches = await recaller.find(view, plain, MOST_LINES);
  if (matches.total > 0) return { ...matches, isPlain: true };
  if (!("invalid" in pattern)) return matches;
  throw new Refusal(
    `"pattern" is not a JavaScript regular expression (${pattern.invalid}), and no line holds it as plain text. Put a backslash before any of ( ) [ ] * + ? that you mean literally, or use apocrypha_search for plain words.`,
  );
}

function* newestFirst(view: View, ids: number[]): Generator<string> {
  for (const id of ids.toReversed()) yield view.memory(id).line;
}

export function recall({ pattern }: RecallInput, { services }: ToolContext): Promise<string> {
  return services.store.readAround(
    (view) => find(services.recaller, view, pattern),
    (view, { total, ids, isPlain }) => {
      const lines = takeFitting(newestFirst(view, ids)).reverse();
      const found = counted(total, "match", "matches");
      const heading =
        total === 0
          ? "0 matches. Try a shorter pattern, or apocrypha_search for plain words."
          : lines.length < total
            ? `${found}; these are the newest ${lines.length}, oldest first. Narrow the pattern to see others.`
            : `${found}, oldest first.`;
      const how = isPlain ? " It matched nothing as a pattern, so it was tried as plain text." : "";
      return [heading + how, ...warnings(view), ...lines].join("\n");
    },
  );
}
