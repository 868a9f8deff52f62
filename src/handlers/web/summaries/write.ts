// The owner writes a summary, from the same sources as an assistant, or forgets one.
import type { InputOf } from "../../../../schema/screens/routes.js";
import type { SummaryForm } from "../../../../schema/screens/summaries.js";
import { normalise } from "../../../../schema/text.js";
import { type Block, formatBlock } from "../../../../schema/values.js";
import { endOf } from "../../../runtime/store/blocks.js";
import type { View } from "../../../runtime/store/view.js";
import { forgetSummary } from "../../operations/forget.js";
import { saveSummaries, type SummaryProblem } from "../../operations/settle.js";
import { taskFor } from "../../operations/tasks.js";
import { explainFlaw, explainSecret, textField } from "../memories/editor.js";
import { WITHDRAWN_MEANWHILE } from "../memories/unsaved.js";
import { buttonLink, card, copyBox, notice, refusalBox, row, section } from "../parts/boxes.js";
import { done, fingerprint, form, isAsSeen, notDone, undoButton } from "../parts/forms.js";
import { html, type Markup, type Part } from "../parts/html.js";
import { seeOther } from "../parts/layout.js";
import { memoryList, quotation } from "../parts/memory-list.js";
import { blockLink, blockPath, type Values } from "../parts/paths.js";
import { memoriesAmount } from "../parts/words.js";
import { BadRequest, type Outcome, type PageContext, type Reply } from "../requests/context.js";
import { sources, summaryOf } from "./block-list.js";

export function checkBlock(view: View, block: Block): void {
  if (endOf(block) <= view.count) return;
  const reason = `There is no block ${formatBlock(block)}: the log holds ${memoriesAmount(view.count)}.`;
  throw new BadRequest(reason, 404);
}

export function isNext(view: View, block: Block): boolean {
  const first = view.firstPending();
  return first?.start === block.start && first.size === block.size;
}

/** What ties a summary's form to the sources that its page showed. */
function formValues(view: View, block: Block): Values {
  const seen = fingerprint(view.standings.withdrawnChecksum(block));
  return { range: formatBlock(block), madeFrom: view.sourcesOf(block), seen };
}

export function summaryTask(view: View, block: Block, text = "", problem?: Part): Markup {
  const fields = html`${textField("One line for all of this. Keep names, amounts, dates and decisions.", text, problem)}
${row(html`<button class="primary">Save summary</button>`)}`;
  const corrections = isNext(view, block)
    ? taskFor(view, block).corrections.map(({ id }) => id)
    : [];
  return html`${form("saveSummary", formValues(view, block), fields, { style: "card" })}${sources(view, block)}
${corrections.length > 0 && section("Corrections, which outrank both", memoryList(view, corrections))}`;
}

function explain(problem: SummaryProblem): Part {
  switch (problem.kind) {
    case "badText":
      return explainFlaw(problem.flaw);
    case "secret":
      return explainSecret(problem.what);
    case "noWords":
      return "A summary needs at least one letter or digit.";
    case "repeatsWithdrawn":
      return "The text repeats a word that only a withdrawn memory holds. Write it from the lines below.";
    case "notWritten":
      return problem.reason;
    case "outOfOrder":
      return html`Summaries are written in order, and ${blockLink(problem.first)} is next.`;
    case "notPending":
    case "sourcesChanged":
      return "What this summarises changed after you opened the page. Check it against the lines below.";
  }
}

/** The draft comes back, beside whatever has become of its block. */
function handBack(
  context: PageContext,
  view: View,
  { range, text }: SummaryForm,
  problem: Part,
): Reply {
  if (!isAsSeen(context, view.standings.withdrawnChecksum(range))) {
    return notDone(blockPath(range), WITHDRAWN_MEANWHILE);
  }
  const page = {
    tab: "now",
    title: "Not saved yet",
    lead: html`Your summary of ${blockLink(range)}.`,
  } as const;
  if (!view.hasSummary(range))
    return { ...page, status: 422, body: summaryTask(view, range, text, problem) };
  const body = html`${notice("It was written meanwhile. To use yours, forget this one first.")}
${card([quotation(summaryOf(view, range)), row(forgetLink(range))])}${section("Your draft", copyBox(text))}`;
  return { ...page, status: 409, body };
}

export async function saveSummary(context: PageContext, draft: SummaryForm): Promise<Reply> {
  const { services } = context;
  const { range, text, madeFrom } = draft;
  const problem = await saveSummaries(services, [{ block: range, text, madeFrom }]).then(
    ({ stopped }) => stopped && explain(stopped.problem),
    (error: unknown) => refusalBox(context, error),
  );
  return services.store.read((view) => {
    checkBlock(view, range);
    const stored = view.summary(range)?.text;
    if (problem || stored !== normalise(text)) return handBack(context, view, draft, problem);
    const next = view.firstPending();
    const said = html`Saved the summary of ${blockLink(range)}. ${next ? "This one is next." : "Nothing else is pending."}`;
    const undo = undoButton("forget", { range: formatBlock(range), seen: fingerprint(stored) });
    return done(blockPath(next ?? range), said, { undo });
  });
}

export function forgetLink(block: Block): Markup {
  return buttonLink(blockPath(block, "confirmForget"), "Forget this summary…");
}

export function confirmForget(
  { services }: PageContext,
  { range }: InputOf<"forget">,
): Promise<Reply> {
  return services.store.read((view): Reply => {
    checkBlock(view, range);
    const summary = view.summary(range);
    if (!summary) return seeOther(blockPath(range));
    const values = { range: formatBlock(range), seen: fingerprint(summary.text) };
    const buttons = row(
      html`<button class="primary">Forget it</button>`,
      buttonLink(blockPath(range), "Keep it"),
    );
    return {
      tab: "now",
      title: `Forget the summary of #${values.range}?`,
      lead: "No memory is touched. You or the next assistant to wake can write this summary again, and the broader ones that were built on it.",
      body: form("forget", values, [quotation(summaryOf(view, range)), buttons], { style: "card" }),
    };
  });
}

export async function forget(context: PageContext, { range }: InputOf<"forget">): Promise<Outcome> {
  const { services } = context;
  const putBack = await services.store.read((view) => {
    checkBlock(view, range);
    return { ...formValues(view, range), text: view.summary(range)?.text };
  });
  const result = await forgetSummary(services, range, ({ text }) => isAsSeen(context, text));
  if (result.kind === "notTheOneSeen") {
    const said =
      "The summary was rewritten after you opened that page, so nothing was dropped. This is the new one.";
    return notDone(blockPath(range, "confirmForget"), said);
  }
  const said = "Forgotten. Write it again yourself, or leave that to the next assistant.";
  return done(blockPath(range), said, {
    undo: putBack.text !== undefined && undoButton("saveSummary", putBack),
  });
}
