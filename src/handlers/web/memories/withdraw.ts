// Withdrawing memories, and the two ways back to their text, which only the owner has.
import { WRITERS } from "../../../../schema/files.js";
import { FIXED_WORDS } from "../../../../schema/markers.js";
import type { Selection } from "../../../../schema/screens/routes.js";
import { visible } from "../../../runtime/store/log/memory.js";
import type { View } from "../../../runtime/store/view.js";
import { restoreMemories, withdrawMemories } from "../../operations/bookkeeping.js";
import { buttonLink, card, hint, row, section } from "../parts/boxes.js";
import { button, fingerprint, form, isAsSeen, notDone, undoButton } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { memoryAt, memoryList, quotation } from "../parts/memory-list.js";
import { memoryLinks, memoryPath, pathTo } from "../parts/paths.js";
import { memoriesAmount } from "../parts/words.js";
import { type Handler, withView } from "../requests/context.js";

export const NO_CHANGE = "That is so already, and nothing was saved.";
export const NOT_A_MEMORY = "One of those is not a memory, so nothing was done.";
const ERASED = "Its text was erased from this store, so there is nothing to read or restore.";
const NONE_WITHDRAWN = "None of that is withdrawn, so nothing was restored.";
const REWRITING = "The summaries that held it will be written again.";

export function locationOf({ ids, back }: Selection): string {
  return back ?? memoryPath(ids[0] ?? 0);
}

export function tally(what: string, ids: number[]): Markup {
  return html`${what}: ${memoriesAmount(ids.length)}, ${memoryLinks(ids)}. `;
}

/** What a withdrawal is confirmed for: later versions may hold what the owner has not read. */
function versionsOf(view: View, ids: number[]): unknown {
  return ids.map((id) => memoryAt(view, id).replacedBy);
}

function originalOf(view: View, id: number): string | undefined {
  const words = view.originals(id, 1)[0]?.words;
  return words === FIXED_WORDS.erased ? undefined : words;
}

function restoreButton(view: View, id: number): Markup {
  const seen = fingerprint(view.standings.withdrawalRevision);
  return form("restore", { ids: [id], seen }, button("Restore it"));
}

export function withdrawnActions(view: View, id: number): Markup {
  if (originalOf(view, id) === undefined) return hint(ERASED);
  const read = form("readWithdrawn", { id }, button("Read it again"));
  return html`${hint("No assistant sees this text. It is still on the server's disk. Restoring shows it to all of them again.")}
${row(read, restoreButton(view, id))}`;
}

export const confirmWithdraw = withView<"confirmWithdraw">((view, selection) => {
  const { standings } = view;
  const ids = selection.ids.filter((id) =>
    ["current", "replaced"].includes(memoryAt(view, id).standing),
  );
  if (ids.length === 0) return notDone(locationOf(selection), "There is nothing left to withdraw.");
  const going = new Set(ids.flatMap((id) => standings.restatements(id)));
  const copies = [...going].filter((id) => !ids.includes(id));
  const versions = new Set(ids.flatMap((id) => standings.currentVersions(id)));
  const staying = [...versions].filter((id) => !going.has(id));
  const it = ids.length === 1 ? "it" : "them";
  const question = html`${memoryList(view, ids, { isBrief: true, hasNoTicks: true })}
<dl class="facts"><dt>The text goes from</dt>
<dd>Everything that assistants read and search, this page and the Google Doc. ${REWRITING}${copies.length > 0 && html` The same words in ${memoryLinks(copies)} go too.`}</dd>
<dt>It stays in</dt>
<dd>The log on the server's disk, backups and exports, the Doc's version history and past conversations. <code>docs/backup.md</code> says how to erase it.</dd></dl>
${row(button(`Withdraw ${it}`, "danger"), buttonLink(locationOf(selection), `Keep ${it}`))}`;
  const values = { ...selection, ids, seen: fingerprint(versionsOf(view, ids)) };
  return {
    title: `Withdraw ${ids.length === 1 ? `#${ids.join()}` : memoriesAmount(ids.length)}?`,
    lead: "For what should not be known. What is only wrong is better corrected.",
    body: html`${form("withdraw", values, question, { style: "card" })}
${staying.length > 0 && section("The current version stays", memoryList(view, staying))}`,
  };
});

export const withdraw: Handler<"withdraw"> = async (context, selection) => {
  const { services } = context;
  const location = locationOf(selection);
  if (!isAsSeen(context, await services.store.read((view) => versionsOf(view, selection.ids)))) {
    const said = "A memory changed after you opened that page, so nothing was withdrawn.";
    return notDone(pathTo("confirmWithdraw", selection), said);
  }
  const result = await withdrawMemories(services, WRITERS.page, selection.ids);
  if (result.kind !== "done") return notDone(location, NOT_A_MEMORY);
  const { ids, revived, repeating } = result;
  if (ids.length === 0) return notDone(location, NO_CHANGE);
  const said = html`${tally("Withdrawn", ids)}${REWRITING}
${revived.length > 0 && html`Current again: ${memoryLinks(revived)}. Correct what is stale, and withdraw what is just as private.`}
${repeating.length > 0 && html`The detail may be repeated in ${memoryLinks(repeating)}. Tick any that should go too.`}`;
  const named = selection.ids.filter((id) => ids.includes(id));
  const undo = undoButton("restore", { ...selection, ids: named });
  return { location, said, ids: [...revived, ...repeating], undo };
};

/** A post, so that no link or preview shows the text. */
export const readWithdrawn = withView<"readWithdrawn">((view, { id }) => {
  const words = memoryAt(view, id).standing === "withdrawn" && originalOf(view, id);
  if (!words) return { location: memoryPath(id) };
  const ways = row(buttonLink(memoryPath(id), "Hide it"), restoreButton(view, id));
  return {
    title: `Withdrawn memory #${id}`,
    lead: "Only you see this. It is still withdrawn.",
    body: card([quotation(visible(words)), ways]),
    isSecret: true,
  };
});

export const restore: Handler<"restore"> = async (context, selection) => {
  const { services } = context;
  const location = locationOf(selection);
  if (!isAsSeen(context, await services.store.read((view) => view.standings.withdrawalRevision))) {
    const said =
      "Something was withdrawn or restored after you opened that page, so nothing was restored.";
    return notDone(location, said);
  }
  const result = await restoreMemories(services, WRITERS.page, selection.ids);
  if (result.kind === "erased") return notDone(memoryPath(result.id), ERASED);
  if (result.kind !== "done") return notDone(location, NOT_A_MEMORY);
  const { ids } = result;
  if (ids.length === 0) return notDone(location, NONE_WITHDRAWN);
  const said = html`${tally("Restored", ids)}Assistants can read the text again.`;
  const named = selection.ids.filter((id) => ids.includes(id));
  return { location, said, undo: undoButton("withdraw", { ...selection, ids: named }) };
};
