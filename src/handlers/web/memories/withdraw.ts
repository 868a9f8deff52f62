// Withdrawing a memory, and the two ways back to its text, which only the owner has.
import { WRITERS } from "../../../../schema/files.js";
import { FIXED_WORDS } from "../../../../schema/markers.js";
import type { InputOf } from "../../../../schema/screens/routes.js";
import { visible } from "../../../runtime/store/log/memory.js";
import type { View } from "../../../runtime/store/view.js";
import { restoreMemories, withdrawMemories } from "../../operations/withdraw.js";
import { done, fingerprint, form, isAsSeen, notDone } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { seeOther } from "../parts/layout.js";
import { memoryAt, memoryList, quotation, wordsOf } from "../parts/lists.js";
import { memoryLinks, memoryPath, pathTo } from "../parts/paths.js";
import type { PageContext, Reply } from "../requests/context.js";

const BOOKKEEPING = "That is only the record of a withdrawal or a restoring, so nothing was done.";
const ERASED = "Its text was erased from this store, so there is nothing to read or restore.";
const REWRITING = "The summaries over it will be written again.";

/** What withdrawing or restoring was confirmed for. Restoring reveals, so it is the stricter. */
function stateOf(view: View, id: number): unknown {
  const { standing, replacedBy } = memoryAt(view, id);
  const { withdrawalRevision, everWithdrawn } = view.standings;
  return standing === "withdrawn" ? withdrawalRevision : [replacedBy, everWithdrawn.has(id)];
}

function originalOf(view: View, id: number): string | undefined {
  const words = view.originals(id, 1)[0]?.words;
  return words === FIXED_WORDS.erased ? undefined : words;
}

function restoreForm(view: View, id: number): Markup {
  return form(
    "restore",
    { id, seen: fingerprint(stateOf(view, id)) },
    html`<button>Restore it</button>`,
  );
}

export function withdrawnActions(view: View, id: number): Markup {
  if (originalOf(view, id) === undefined) return html`<p class="hint">${ERASED}</p>`;
  return html`<p class="hint">No assistant sees this text. It is still on the server's disk. Restoring shows it to all of them again.</p>
<div class="row">${form("readWithdrawn", { id }, html`<button>Read it again</button>`)}
${restoreForm(view, id)}</div>`;
}

export function confirmWithdraw(context: PageContext, { id }: InputOf<"memory">): Promise<Reply> {
  return context.services.store.read<Reply>((view) => {
    const memory = memoryAt(view, id);
    if (memory.standing !== "current" && memory.standing !== "replaced")
      return seeOther(memoryPath(id));
    const copies = view.standings.restatements(id).filter((other) => other !== id);
    const later = view.standings
      .currentVersions(id)
      .filter((other) => other !== id && !copies.includes(other));
    return {
      tab: "memories",
      title: `Withdraw #${id}?`,
      lead: html`For what should not be known. If it is only wrong, <a href="${memoryPath(id)}">correct it</a>.`,
      body: html`${form(
        "withdraw",
        { id, seen: fingerprint(stateOf(view, id)) },
        html`${quotation(wordsOf(view, memory))}
<dl class="facts"><dt>It goes from</dt>
<dd>Everything that assistants read and search, this page and the Google Doc. ${REWRITING}${copies.length > 0 && html` The same words in ${memoryLinks(copies.slice(0, 10))}${copies.length > 10 && " and others"} go too.`}</dd>
<dt>It stays in</dt>
<dd>The log on the server's disk, backups and exports, the Doc's version history and past conversations. <code>docs/backup.md</code> says how to erase it.</dd></dl>
<p class="row"><button class="danger">Withdraw it</button> <a href="${memoryPath(id)}">Keep it</a></p>`,
        { style: "card" },
      )}
${later.length > 0 && html`<section><h2>Its current version stays</h2>${memoryList(view, later, context)}</section>`}`,
    };
  });
}

/** Whether the form's page still holds, or its work is done already. */
function mayAct(context: PageContext, id: number, toWithdraw: boolean): Promise<boolean> {
  return context.services.store.read(
    (view) =>
      isAsSeen(context, stateOf(view, id)) || view.standings.withdrawn.has(id) === toWithdraw,
  );
}

export async function withdraw(context: PageContext, { id }: InputOf<"memory">): Promise<Reply> {
  if (!(await mayAct(context, id, true))) {
    const said =
      "The memory changed after you opened that page, so nothing was withdrawn. Here is how it stands.";
    return notDone(pathTo("confirmWithdraw", { id }), said);
  }
  const result = await withdrawMemories(context.services, WRITERS.page, [id]);
  if (result.kind !== "done") return notDone(memoryPath(id), BOOKKEEPING);
  const { repeating } = result;
  const said = html`<strong>#${id} is withdrawn.</strong> ${REWRITING}${repeating.length > 0 && " These may repeat the detail. Open any that does, and withdraw it too."}`;
  return done(memoryPath(id), said, { ids: repeating });
}

/** A post, so that no link, preview or history entry shows the text. */
export function readWithdrawn(context: PageContext, { id }: InputOf<"memory">): Promise<Reply> {
  return context.services.store.read<Reply>((view) => {
    const words = memoryAt(view, id).standing === "withdrawn" && originalOf(view, id);
    if (!words) return seeOther(memoryPath(id));
    return {
      tab: "memories",
      title: `Withdrawn memory #${id}`,
      isSecret: true,
      lead: "Only you see this. It is still withdrawn.",
      body: html`<div class="card">${quotation({ words: visible(words), kind: "" })}
<div class="row"><a class="button" href="${memoryPath(id)}">Hide it</a>${restoreForm(view, id)}</div></div>`,
    };
  });
}

export async function restore(context: PageContext, { id }: InputOf<"memory">): Promise<Reply> {
  if (!(await mayAct(context, id, false))) {
    const said =
      "Something was withdrawn or restored after you opened that page, so nothing was restored.";
    return notDone(memoryPath(id), said);
  }
  const { kind } = await restoreMemories(context.services, WRITERS.page, [id]);
  if (kind !== "done") return notDone(memoryPath(id), kind === "erased" ? ERASED : BOOKKEEPING);
  return done(
    memoryPath(id),
    html`<strong>#${id} is restored.</strong> Assistants can read it again.`,
  );
}
