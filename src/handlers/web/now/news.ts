// What others have written since the owner last looked, so that the owner can check it.
import { WRITERS } from "../../../../schema/files.js";
import { PAGE_LIMITS } from "../../../../schema/page.js";
import type { Memory, View } from "../../../runtime/store/view.js";
import { moreLink } from "../parts/boxes.js";
import { html, type Markup } from "../parts/html.js";
import { memoryList } from "../parts/memory-list.js";
import { pathTo } from "../parts/paths.js";
import type { Handler } from "../requests/context.js";

/** Newest first. */
export function writtenByOthers(view: View, since = 0): number[] {
  const first = Math.min(view.count, Math.max(since, view.count - PAGE_LIMITS.newMemories));
  const seals = view.seals(first, view.count - first);
  return Array.from({ length: view.count - first }, (_, offset) => first + offset)
    .filter((id) => seals[id - first]?.writer !== WRITERS.page)
    .reverse();
}

/** What a correction has changed. */
function before(view: View, { id, words }: Memory): Markup | false {
  const old = view.standings.directlyReplaced(id).map((one) => view.memory(one));
  const changed = old.find((memory) => memory.words && memory.words !== words);
  return changed !== undefined && html`<p class="was">Before: <bdi>${changed.words}</bdi></p>`;
}

export const news: Handler<"news"> = async ({ services, lastLook }, { skip }) => {
  const seen = await services.store.view();
  const last = lastLook.read();
  // They stay listed for a while, so that Back, or acting on one, loses no other.
  const isSameVisit = Math.abs(Date.now() - (last?.time ?? 0)) < PAGE_LIMITS.lookSeconds * 1000;
  const since = (isSameVisit ? last?.since : last?.count) ?? 0;
  // On a full disk they are only shown as new again.
  await lastLook.change(() => ({ since, count: seen.count, time: Date.now() })).catch(() => {});
  const ids = writtenByOthers(seen, since);
  const end = skip + PAGE_LIMITS.memoriesPerPage;
  return services.store.read((view) => ({
    title: "New since you last looked",
    lead:
      ids.length > 0
        ? "What assistants and imports saved, newest first. Open one to correct it, or tick several."
        : "Nothing has come in since.",
    body: html`${memoryList(view, ids.slice(skip, end), { below: (memory) => before(view, memory) })}
${ids.length > end ? moreLink(pathTo("news", { skip: end }), `${ids.length - end} more`) : moreLink(pathTo("memories"), "All memories")}`,
  }));
};
