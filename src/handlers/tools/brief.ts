// What is true now, in one short text. It uses no summary, so pending work never holds it up.
import { LIMITS } from "../../../schema/limits.js";
import type { Services } from "../../runtime/services.js";
import type { View } from "../../runtime/store/view.js";
import { openingSentence, withHead } from "./head.js";
import { perView, warnings } from "./replies.js";

export function briefOf(view: View, { config }: Services, closing: string): string {
  const opening = [openingSentence(config.APOCRYPHA_OWNER), ...warnings(view)];
  return withHead(view, opening, [closing], LIMITS.briefBytes);
}

const remembered = perView<string>();

export function brief(services: Services): Promise<string> {
  const closing = "Call apocrypha_wake for the rest.";
  return services.store.read((view) =>
    remembered(view, [], () => briefOf(view, services, closing)),
  );
}
