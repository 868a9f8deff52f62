// A block's summary: reading it, writing it from the same sources as an assistant, forgetting it.
import { LIMITS } from "../../../../schema/limits.js";
import { normalise } from "../../../../schema/text.js";
import { type Block, formatBlock } from "../../../../schema/values.js";
import { blockAround, endOf, halves } from "../../../runtime/store/blocks.js";
import type { View } from "../../../runtime/store/view.js";
import { forgetSummary, saveSummaries, type SummaryProblem } from "../../operations/summaries.js";
import { taskFor } from "../../operations/tasks.js";
import { explainText, textField } from "../memories/editor.js";
import { WITHDRAWN_MEANWHILE } from "../memories/note.js";
import { buttonLink, card, copyBox, hint, moreLink, notice, row, section } from "../parts/boxes.js";
import { button, fingerprint, form, isAsSeen, notDone, undoButton } from "../parts/forms.js";
import { html, type Markup, type Part } from "../parts/html.js";
import { entries, memoryList, quotation, typeset } from "../parts/memory-list.js";
import { blockLink, blockPath, pathTo, type Values } from "../parts/paths.js";
import { memoriesAmount, period } from "../parts/words.js";
import { BadRequest, type Handler, refusalBox, type Reply, withView } from "../requests/context.js";

export function periodOf(view: View, first: Block, last = first): string {
  return period(view.memory(first.start).date, view.memory(endOf(last) - 1).date);
}

/** A block's summary, or why there is none to show. */
function summaryOf(view: View, block: Block): Markup {
  const summary = view.summary(block);
  if (!summary) return html`<i>No summary yet.</i>`;
  if (summary.text !== undefined) return typeset(summary.text);
  return html`<i>This summary is damaged. Forget it to have it written again.</i>`;
}

export function blockList(view: View, blocks: Block[]): Markup {
  const item = (block: Block): Markup =>
    html`<li><a class="text" dir="auto" href="${blockPath(block)}">${summaryOf(view, block)}</a>
<p class="meta"><span>#${formatBlock(block)}</span> <span>${periodOf(view, block)}</span> <span>${memoriesAmount(block.size)}</span>
${view.standings.isOutdated(block) && html`<span class="tag">some since replaced</span>`}</p></li>`;
  return entries(blocks.map(item));
}

/** What a block is summarised from. */
function sources(view: View, block: Block): Markup {
  if (block.size <= LIMITS.rawBlockSize) {
    const ids = Array.from({ length: block.size }, (_, offset) => block.start + offset);
    return section("Its memories", memoryList(view, ids));
  }
  const skip = moreLink(pathTo("memories", { from: endOf(block) - 1 }), "Skip to its memories");
  return section("Its two halves", [blockList(view, halves(block)), skip]);
}

function checkBlock(view: View, block: Block): void {
  if (endOf(block) <= view.count) return;
  const reason = `There is no block ${formatBlock(block)}: the log holds ${memoriesAmount(view.count)}.`;
  throw new BadRequest(reason, 404);
}

function isNext(view: View, block: Block): boolean {
  const first = view.firstPending();
  return first?.start === block.start && first.size === block.size;
}

/** What ties a summary's form to the sources that its page showed. */
function formValues(view: View, block: Block): Values {
  const seen = fingerprint(view.standings.withdrawnChecksum(block));
  return { range: formatBlock(block), madeFrom: view.sourcesOf(block), seen };
}

function summaryTask(view: View, block: Block, text = "", problem?: Part): Markup {
  const label = "One line for all of this. Keep names, amounts, dates and decisions.";
  const fields = [textField(label, text, problem), row(button("Save summary", "primary"))];
  const corrections = isNext(view, block)
    ? taskFor(view, block).corrections.map(({ id }) => id)
    : [];
  return html`${form("saveSummary", formValues(view, block), fields, { style: "card" })}${sources(view, block)}
${corrections.length > 0 && section("Corrections, which outrank both", memoryList(view, corrections))}`;
}

function forgetLink(block: Block): Markup {
  return buttonLink(blockPath(block, "confirmForget"), "Forget this summary…");
}

function summaryCard(view: View, block: Block): Markup {
  const parent = blockAround(block.start, block.size * 2);
  const hasSummary = view.summary(block) !== undefined;
  const first = view.firstPending();
  const up =
    endOf(parent) <= view.count && buttonLink(blockPath(parent), `Up to #${formatBlock(parent)}`);
  return card([
    quotation(summaryOf(view, block)),
    hasSummary &&
      view.standings.isOutdated(block) &&
      hint("Some of these memories have since been replaced. Assistants are told so."),
    !hasSummary &&
      first &&
      hint(html`Summaries are written in order, and ${blockLink(first)} is next.`),
    row(hasSummary && forgetLink(block), up),
  ]);
}

export const blockPage = withView<"block">((view, { range }) => {
  checkBlock(view, range);
  const body = isNext(view, range)
    ? summaryTask(view, range)
    : [summaryCard(view, range), sources(view, range)];
  const lead = `${memoriesAmount(range.size)}, ${periodOf(view, range)}`;
  return { title: `Summary of #${formatBlock(range)}`, lead, body };
});

function explain(problem: SummaryProblem): Part {
  switch (problem.kind) {
    case "badText":
    case "secret":
      return explainText(problem);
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
function handBack(view: View, block: Block, text: string, problem: Part): Reply {
  const page = { title: "Not saved yet", lead: html`Your summary of ${blockLink(block)}.` };
  if (!view.hasSummary(block)) {
    return { ...page, status: 422, body: summaryTask(view, block, text, problem) };
  }
  const body = html`${notice("It was written meanwhile. To use yours, forget this one first.")}
${card([quotation(summaryOf(view, block)), row(forgetLink(block))])}${section("Your draft", copyBox(text))}`;
  return { ...page, status: 409, body };
}

export const saveSummary: Handler<"saveSummary"> = async (context, { range, text, madeFrom }) => {
  const { services } = context;
  const problem = await saveSummaries(services, [{ block: range, text, madeFrom }]).then(
    (settled) => settled.problem && explain(settled.problem),
    (error: unknown) => refusalBox(context, error),
  );
  return services.store.read((view) => {
    checkBlock(view, range);
    const stored = view.summary(range)?.text;
    if (problem || stored !== normalise(text)) {
      return isAsSeen(context, view.standings.withdrawnChecksum(range))
        ? handBack(view, range, text, problem)
        : notDone(blockPath(range), WITHDRAWN_MEANWHILE);
    }
    const next = view.firstPending();
    const said = html`Saved the summary of ${blockLink(range)}. ${next ? "This one is next." : "Nothing else is pending."}`;
    const undo = undoButton("forget", { range: formatBlock(range), seen: fingerprint(stored) });
    return { location: blockPath(next ?? range), said, undo };
  });
};

export const confirmForget = withView<"confirmForget">((view, { range }) => {
  checkBlock(view, range);
  const summary = view.summary(range);
  if (!summary) return { location: blockPath(range) };
  const values = { range: formatBlock(range), seen: fingerprint(summary.text) };
  const buttons = row(button("Forget it", "primary"), buttonLink(blockPath(range), "Keep it"));
  return {
    title: `Forget the summary of #${values.range}?`,
    lead: "No memory is touched. You or the next assistant to wake can write this summary again, and the broader ones that were built on it.",
    body: form("forget", values, [quotation(summaryOf(view, range)), buttons], { style: "card" }),
  };
});

export const forget: Handler<"forget"> = async (context, { range }) => {
  const { services } = context;
  const putBack = await services.store.read((view) => {
    checkBlock(view, range);
    return { ...formValues(view, range), text: view.summary(range)?.text };
  });
  const result = await forgetSummary(services, range, ({ text }) => isAsSeen(context, text));
  if (result === "notTheOneSeen") {
    const said =
      "The summary was rewritten after you opened that page, so nothing was dropped. This is the new one.";
    return notDone(blockPath(range, "confirmForget"), said);
  }
  const said = "Forgotten. Write it again yourself, or leave that to the next assistant.";
  const undo = putBack.text !== undefined && undoButton("saveSummary", putBack);
  return { location: blockPath(range), said, undo };
};
