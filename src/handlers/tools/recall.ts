import { Refusal } from "../../runtime/errors.js";
import type { View } from "../../runtime/store/view.js";
import { compilePattern, plainPattern } from "../../runtime/recall/pattern.js";
import type { Recaller } from "../../runtime/recall/recaller.js";
import type { Matches } from "../../runtime/recall/scan.js";
import { counted } from "../words.js";
import type { Handler } from "./context.js";
import { newestThatFit, ROOM, warnings } from "./replies.js";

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

function headingOf(total: number, shown: number): string {
  if (total === 0) return "0 matches. Try a shorter pattern, or apocrypha_search for plain words.";
  const found = counted(total, "match", "matches");
  if (shown >= total) return `${found}, oldest first.`;
  return `${found}; these are the newest ${shown}, oldest first. Narrow the pattern to see others.`;
}

export const recall: Handler<"recall"> = ({ pattern }, { services }) =>
  services.store.readAround(
    (view) => find(services.recaller, view, pattern),
    (view, { total, ids, isPlain }) => {
      const lines = newestThatFit(view, ids);
      const how = isPlain ? " It matched nothing as a pattern, so it was tried as plain text." : "";
      return [headingOf(total, lines.length) + how, ...warnings(view), ...lines].join("\n");
    },
  );
