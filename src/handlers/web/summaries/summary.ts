// The owner does a compression, from the same task as an assistant.
import type { SummaryForm } from "../../../../schema/screens/summaries.js";
import { normalise } from "../../../../schema/text.js";
import { type Block, formatBlock } from "../../../../schema/values.js";
import { endOf } from "../../../runtime/store/blocks.js";
import type { View } from "../../../runtime/store/view.js";
import { saveSummaries, type SummaryProblem } from "../../operations/settle.js";
import { taskFor } from "../../operations/tasks.js";
import { explainFlaw, explainUnsayable, textField } from "../memories/editor.js";
import { WITHDRAWN_MEANWHILE } from "../memories/unsaved.js";
import { refusalBox } from "../parts/boxes.js";
import { done, fingerprint, form, isAsSeen, notDone } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { blockList, memoryList, quotation, summaryOf } from "../parts/lists.js";
import { blockLink, blockPath } from "../parts/paths.js";
import { memoriesAmount } from "../parts/words.js";
import { BadRequest, type PageContext, type Reply } from "../requests/context.js";

export function noSuchBlock(block: Block, count: number): BadRequest {
  return new BadRequest(
    `There is no block ${formatBlock(block)}: the log holds ${memoriesAmount(count)}.`,
    404,
  );
}

export function isNext(view: View, block: Block): boolean {
  const first = view.firstPending();
  return first?.start === block.start && first.size === block.size;
}

function editor(
  block: Block,
  madeFrom: string | undefined,
  text: string,
  problem?: Markup | string,
  withdrawn?: number,
): Markup {
  const fields = html`${textField("One line for all of this. Keep names, amounts, dates and decisions.", text, problem)}
<p class="row"><button class="primary">Save summary</button></p>`;
  const values = { range: formatBlock(block), madeFrom, seen: fingerprint(withdrawn) };
  return form("saveSummary", values, fields, { style: "card editor" });
}

export function summaryTask(
  context: PageContext,
  view: View,
  block: Block,
  text = "",
  problem?: Markup | string,
): Markup {
  const { memories, halves, corrections, madeFrom } = taskFor(view, block);
  const list = (shown: { id: number }[]): Markup =>
    memoryList(
      view,
      shown.map(({ id }) => id),
      context,
    );
  return html`${editor(block, madeFrom, text, problem, view.standings.withdrawnChecksum(block))}
<section>${
    memories.length > 0
      ? html`<h2>Its memories</h2>${list(memories)}`
      : html`<h2>Its two halves</h2>${blockList(
          view,
          halves.map((half) => half.block),
        )}`
  }</section>
${corrections.length > 0 && html`<section><h2>Corrections, which outrank both</h2>${list(corrections)}</section>`}`;
}

function explainProblem(problem: SummaryProblem): Markup | string {
  switch (problem.kind) {
    case "badText":
      return explainFlaw(problem.flaw);
    case "secret":
      return explainUnsayable(problem.what);
    case "noWords":
      return "A summary needs at least one letter or digit.";
    case "outOfOrder":
      return html`Summaries are written in order, and ${blockLink(problem.first)} is next.`;
    case "repeatsWithdrawn":
      return "It has a word or number of a withdrawn memory. Write it from the lines below alone.";
    case "notWritten":
      return problem.reason;
    case "notPending":
    case "sourcesChanged":
      return "What this summarises changed after you opened the page. Check it against the lines below.";
  }
}

/** The draft comes back, beside whatever has become of its block. */
function handBack(
  context: PageContext,
  view: View,
  { range, text, madeFrom }: SummaryForm,
  problem?: Markup | string,
): Reply {
  if (endOf(range) > view.count) throw noSuchBlock(range, view.count);
  if (!isAsSeen(context, view.standings.withdrawnChecksum(range)))
    return notDone(blockPath(range), WITHDRAWN_MEANWHILE);
  const body = view.hasSummary(range)
    ? html`<p class="notice">It was written meanwhile. To use yours, forget this one first.</p>
<div class="card">${quotation(summaryOf(view, range))}<p class="row"><a class="button" href="${blockPath(range, "confirmForget")}">Forget this summary…</a></p></div>
<section><h2>Your draft</h2><pre class="copy" dir="auto">${text}</pre></section>`
    : isNext(view, range)
      ? summaryTask(context, view, range, text, problem)
      : editor(range, madeFrom, text, problem, view.standings.withdrawnChecksum(range));
  const status = view.hasSummary(range) ? 409 : problem ? 422 : 200;
  return {
    tab: "now",
    title: "Not saved yet",
    lead: html`Your summary of ${blockLink(range)}.`,
    body,
    status,
  };
}

export async function saveSummary(context: PageContext, draft: SummaryForm): Promise<Reply> {
  const { services } = context;
  const { range, text, madeFrom } = draft;
  const problem = await saveSummaries(services, [{ block: range, text, madeFrom }]).then(
    ({ stopped }) => stopped && explainProblem(stopped.problem),
    (error: unknown) => refusalBox(context, error),
  );
  return context.services.store.read<Reply>((view) => {
    if (problem || view.summary(range)?.text !== normalise(text))
      return handBack(context, view, draft, problem);
    const next = view.firstPending();
    const said = html`<strong>Saved the summary of ${blockLink(range)}.</strong> ${next ? "This one is next." : "Nothing else is pending."}`;
    return done(blockPath(next ?? range), said);
  });
}
