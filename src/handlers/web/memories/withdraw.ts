// Withdrawing a memory, and the two ways back to its text, which only the owner has.
import { WRITERS } from "../../../../schema/files.js";
import { FIXED_WORDS } from "../../../../schema/markers.js";
import { memoryAddress, PAGE_PATHS } from "../../../../schema/page.js";
import { visible } from "../../../runtime/store/log/memory.js";
import type { View } from "../../../runtime/store/view.js";
import { restoreMemories, withdrawMemories } from "../../operations/withdraw.js";
import { html, type Markup } from "../parts/html.js";
import { seeOther } from "../parts/layout.js";
import { done, guard, isAsSeen, notDone } from "../parts/forms.js";
import { pageFrom } from "../parts/frame.js";
import { memoryAt, memoryList, quotation, wordsOf } from "../parts/lists.js";
import { parse, type Visit } from "../requests/visit.js";
import { memoryLinks, memoryPath, prose } from "../parts/words.js";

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
  return html`<form method="post" action="${memoryPath(id, PAGE_PATHS.restore)}">${guard(stateOf(view, id))}<button>Restore it</button></form>`;
}

export function withdrawnActions(view: View, id: number): Markup {
  if (originalOf(view, id) === undefined) return html`<p class="hint">${ERASED}</p>`;
  return html`<p class="hint">No assistant sees this text. It is still on the server's disk. Restoring shows it to all of them again.</p>
<div class="row"><form method="post" action="${memoryPath(id, PAGE_PATHS.read)}">${guard()}<button>Read it again</button></form>
${restoreForm(view, id)}</div>`;
}

export function confirmWithdraw(visit: Visit): Promise<Response> {
  const { id } = parse(memoryAddress, visit.fields);
  return pageFrom(visit, (view) => {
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
      body: html`<form class="card" method="post" action="${memoryPath(id, PAGE_PATHS.withdraw)}">${guard(stateOf(view, id))}
${quotation(wordsOf(view, memory))}
<dl class="facts"><dt>It goes from</dt>
<dd>Everything that assistants read and search, this page and the Google Doc. ${REWRITING}${copies.length > 0 && html` The same words in ${memoryLinks(copies.slice(0, 10))}${copies.length > 10 && " and others"} go too.`}</dd>
<dt>It stays in</dt>
<dd>The log on the server's disk, backups and exports, the Doc's version history and past conversations. ${prose(visit, "`docs/backup.md` says how to erase it.")}</dd></dl>
<p class="row"><button class="danger">Withdraw it</button> <a href="${memoryPath(id)}">Keep it</a></p></form>
${later.length > 0 && html`<section><h2>Its current version stays</h2>${memoryList(view, later, visit)}</section>`}`,
    };
  });
}

/** Whether the form's page still holds, or its work is done already. */
function mayAct(visit: Visit, id: number, toWithdraw: boolean): Promise<boolean> {
  return visit.services.store.read(
    (view) => isAsSeen(visit, stateOf(view, id)) || view.standings.withdrawn.has(id) === toWithdraw,
  );
}

export async function withdraw(visit: Visit): Promise<Response> {
  const { id } = parse(memoryAddress, visit.fields);
  if (!(await mayAct(visit, id, true))) {
    const said =
      "The memory changed after you opened that page, so nothing was withdrawn. Here is how it stands.";
    return notDone(visit, memoryPath(id, PAGE_PATHS.withdraw), said);
  }
  const result = await withdrawMemories(visit.services, WRITERS.page, [id]);
  if (result.kind !== "done") return notDone(visit, memoryPath(id), BOOKKEEPING);
  const { repeating } = result;
  const said = html`<strong>#${id} is withdrawn.</strong> ${REWRITING}${repeating.length > 0 && " These may repeat the detail. Open any that does, and withdraw it too."}`;
  return done(visit, memoryPath(id), said, repeating);
}

/** A post, so that no link, preview or history entry shows the text. */
export function readWithdrawn(visit: Visit): Promise<Response> {
  const { id } = parse(memoryAddress, visit.fields);
  return pageFrom(visit, (view) => {
    const words = memoryAt(view, id).standing === "withdrawn" && originalOf(view, id);
    if (!words) return seeOther(memoryPath(id));
    return {
      tab: "memories",
      title: `Withdrawn memory #${id}`,
      lead: "Only you see this. It is still withdrawn.",
      body: html`<div class="card">${quotation({ words: visible(words), kind: "" })}
<div class="row"><a class="button" href="${memoryPath(id)}">Hide it</a>${restoreForm(view, id)}</div></div>`,
    };
  });
}

export async function restore(visit: Visit): Promise<Response> {
  const { id } = parse(memoryAddress, visit.fields);
  if (!(await mayAct(visit, id, false))) {
    const said =
      "Something was withdrawn or restored after you opened that page, so nothing was restored.";
    return notDone(visit, memoryPath(id), said);
  }
  const { kind } = await restoreMemories(visit.services, WRITERS.page, [id]);
  if (kind !== "done")
    return notDone(visit, memoryPath(id), kind === "erased" ? ERASED : BOOKKEEPING);
  return done(
    visit,
    memoryPath(id),
    html`<strong>#${id} is restored.</strong> Assistants can read it again.`,
  );
}
