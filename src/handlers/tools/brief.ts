// What is true now, in one short text. It uses no summary, so pending work never holds it up.
import { LIMITS } from "../../../schema/limits.js";
import { memoryLine } from "../../runtime/store/lines.js";
import type { Memory, View } from "../../runtime/store/view.js";
import type { Services } from "../../runtime/services.js";
import { headOf } from "../operations/head.js";
import { fittedHead, openingSentence } from "./head.js";
import { sizeOf, takeFitting, warnings } from "./replies.js";

const NEWEST = "The newest of the other current memories, oldest first:";

function* newestCurrent(view: View, inHead: Memory[], today: string): Generator<string> {
  const taken = new Set(inHead.map(({ id }) => id));
  for (let id = view.count - 1; id >= 0; id--) {
    const memory = view.standings.isCurrent(id) && !taken.has(id) ? view.memory(id) : undefined;
    if (memory?.standing === "current") yield memoryLine(memory, today);
  }
}

export function briefOf(view: View, { config, today }: Services, closing: string): string {
  const date = today();
  const opening = [openingSentence(config.APOCRYPHA_OWNER), ...warnings(view)];
  const room = LIMITS.briefBytes - sizeOf([...opening, closing]);
  const head = headOf(view, date);
  const { lines, shown } = fittedHead(head, date, room);
  const left = room - sizeOf([...lines, NEWEST]);
  const newest = takeFitting(newestCurrent(view, shown, date), left).reverse();
  const rest = newest.length > 0 ? [NEWEST, ...newest] : [];
  return [...opening, ...lines, ...rest, closing].join("\n");
}

export function brief(services: Services): Promise<string> {
  const closing = "This is only a part. Call apocrypha_wake for the rest.";
  return services.store.read((view) => briefOf(view, services, closing));
}
