import type { View } from "../view.js";

/** What is plainly wrong with a store that is being copied, a sentence for each kind. */
export function describeDamage({ fault, damaged }: View): string[] {
  if (fault?.stops === "everything") return [fault.message];
  const records = `Damaged records: ${damaged.length}, starting at #${damaged[0]}. Run \`apocrypha verify\`.`;
  return [...(fault ? [fault.message] : []), ...(damaged.length > 0 ? [records] : [])];
}
