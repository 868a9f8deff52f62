// What is new, with who wrote it, so that the owner can check what assistants saved.
import { PAGE_LIMITS } from "../../../../schema/page.js";
import type { InputOf } from "../../../../schema/screens/routes.js";
import type { Memory } from "../../../runtime/store/log/memory.js";
import type { View } from "../../../runtime/store/view.js";
import { moreLink } from "../parts/boxes.js";
import { html, type Markup } from "../parts/html.js";
import { memoryList } from "../parts/memory-list.js";
import { pathTo } from "../parts/paths.js";
import type { PageContext, Screen } from "../requests/context.js";

/** What a correction has changed. */
function before(view: View, { id, words }: Memory): Markup | false {
  const old = view.standings.directlyReplaced(id).map((one) => view.memory(one));
  const changed = old.find((memory) => memory.words && memory.words !== words);
  return changed !== undefined && html`<p class="was">Before: <bdi>${changed.words}</bdi></p>`;
}

export async function newsPage(
  { services, news }: PageContext,
  { skip }: InputOf<"news">,
): Promise<Screen> {
  const ids = await news.look(await services.store.view());
  const end = skip + PAGE_LIMITS.memoriesPerPage;
  return services.store.read((view) => ({
    tab: "now",
    title: "New since you last looked",
    lead:
      ids.length > 0
        ? "What assistants and imports saved, newest first. Open one to correct it, or tick several."
        : "Nothing has come in since.",
    body: html`${memoryList(view, ids.slice(skip, end), { below: (memory) => before(view, memory) })}
${ids.length > end ? moreLink(pathTo("news", { skip: end }), `${ids.length - end} more`) : moreLink(pathTo("memories"), "All memories")}`,
  }));
}
