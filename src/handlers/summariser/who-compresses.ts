// Whose job the pending compressions are: the owner's model's, or the assistants'.
import type { ModelState } from "../../../schema/model.js";
import type { View } from "../../runtime/store/view.js";
import { hasModel } from "../../runtime/model/set-up.js";
import { isCapped, readState } from "../../runtime/model/state.js";
import type { Services } from "../../runtime/services.js";

/** The blocks that the model gave up on, and that still wait with the same sources. */
export function stillHandedOver(view: View, state: ModelState): ModelState["handedOver"] {
  if (view.fault) return [];
  return state.handedOver.filter(
    ({ block, madeFrom }) => !view.hasSummary(block) && view.sourcesOf(block) === madeFrom,
  );
}

/**
 * Whether all that is pending can be left to the model. Blocks are settled in order, so one that
 * was handed over reaches an assistant only if those before it do too.
 */
export function isModelInCharge({ config, today, summariser }: Services, view: View): boolean {
  if (!hasModel(config) || view.fault || summariser?.isStalled) return false;
  try {
    const state = readState(config, today());
    return !state.failure && !isCapped(config, state) && stillHandedOver(view, state).length === 0;
  } catch {
    // The status reports it. No note or wake fails for it.
    return false;
  }
}
