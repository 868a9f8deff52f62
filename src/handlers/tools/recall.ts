import { Refusal } from "../../runtime/errors.js";
import type { View } from "../../runtime/store/view.js";
import { compilePattern, plainPattern } from "../../runtime/recall/pattern.js";
import type { Recaller } from "../../runtime/recall/recaller.js";
import { counted } from "../words.js";
import type { Handler } from "./context.js";
import { newestThatFit, warnings } from "./replies.js";

/** `$1,450` and `403(b)` are patterns too, but not the ones that were meant. */
async function find(
  recaller: Recaller,
  view: View,
  given: string,
): Promise<{ ids: Uint32Array; isPlain?: true }> {
  const pattern = compilePattern(given);
  const plain = plainPattern(given);
  if (!("invalid" in pattern)) {
    const ids = await recaller.find(view, pattern);
    if (ids.length > 0 || plain.source === pattern.source) return { ids };
  }
  const ids = await recaller.find(view, plain);
  if (ids.length > 0) return { ids, isPlain: true };
  if (!("invalid" in pattern)) return { ids };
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
    (view, { ids, isPlain }) => {
      const lines = newestThatFit(view, ids);
      const how = isPlain ? " It matched nothing as a pattern, so it was tried as plain text." : "";
      return [headingOf(ids.length, lines.length) + how, ...warnings(view), ...lines].join("\n");
    },
  );
