import type { SearchInput } from "../../generated/tools.js";
import { Refusal } from "../../runtime/errors.js";
import type { ToolContext } from "./context.js";

export function search(_input: SearchInput, _context: ToolContext): Promise<string> {
  throw new Refusal("Search is not available yet. Use apocrypha_recall.");
}
