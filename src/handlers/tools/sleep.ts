import { describeFlaw } from "../../../schema/text.js";
import type { BatchItem } from "../../../schema/tools/summaries.js";
import { formatBlock } from "../../../schema/values.js";
import { Refusal } from "../../runtime/errors.js";
import { SECRET_NAMES } from "../../runtime/screening/secrets.js";
import {
  type Settled,
  type SummaryDraft,
  type SummaryProblem,
  saveSummaries,
} from "../operations/summaries.js";
import { counted, countedMemories } from "../words.js";
import type { Handler } from "./context.js";
import { withTasks } from "./tasks.js";

function explain(problem: SummaryProblem): string {
  switch (problem.kind) {
    case "badText":
      return `"summary" ${describeFlaw(problem.flaw)}.`;
    case "noWords":
      return '"summary" holds no letter or digit. Write the summary in place of the dots.';
    case "secret":
      return `"summary" holds ${SECRET_NAMES[problem.what]}. Write it again without that.`;
    case "outOfOrder":
      return `It is out of order: block ${formatBlock(problem.first)} comes first.`;
    case "notPending":
      return `It is not pending: the log holds only ${countedMemories(problem.count)}.`;
    case "sourcesChanged":
      return "Its sources have changed since you were shown them. Write it afresh, from only the lines below.";
    case "repeatsWithdrawn":
      return '"summary" has a word or number that the lines below do not have, and that may come from a memory which the owner withdrew. Write it again with only their words.';
    case "notWritten":
      return problem.reason;
  }
}

function nameOf(item: BatchItem, position: number): string {
  if ("range" in item) return `Block ${formatBlock(item.range)}`;
  return `Item ${position + 1}${item.name && ` (${JSON.stringify(item.name)})`}`;
}

function tally({ saved, settledBefore }: Settled): string[] {
  return [
    saved.length > 0 && `Saved ${counted(saved.length, "summary", "summaries")}.`,
    settledBefore.length > 0 &&
      `${counted(settledBefore.length, "block was", "blocks were")} already settled and left as is.`,
  ].filter((line) => line !== false);
}

/** The items before the first one that could not be read. */
function draftsOf(items: BatchItem[]): SummaryDraft[] {
  const drafts: SummaryDraft[] = [];
  for (const item of items) {
    if ("problem" in item) break;
    drafts.push({ block: item.range, text: item.summary });
  }
  return drafts;
}

function whyStopped(items: BatchItem[], { saved, settledBefore, problem }: Settled): string[] {
  const position = saved.length + settledBefore.length;
  const item = items[position];
  if (!item) return [];
  const why = "problem" in item ? item.problem : problem && explain(problem);
  const rest = position + 1 < items.length ? ", nor were those after it" : "";
  return [`${nameOf(item, position)} was not saved${rest}. ${why}`];
}

export const sleep: Handler<"sleep"> = async ({ range, summary, batch, summaries }, context) => {
  const { services } = context;
  const answer = (problems: string[], done: string[] = []): Promise<string> =>
    services.store.read((view) => {
      view.requireSound();
      const reply = withTasks(view, context, [...problems, ...done], batch ?? Boolean(summaries));
      if (problems.length > 0) throw new Refusal(reply);
      return reply;
    });
  if (Boolean(range) !== Boolean(summary)) {
    return answer(['Nothing was saved: send "range" and "summary" together, or neither.']);
  }
  const items = [...(range && summary ? [{ range, summary }] : []), ...(summaries ?? [])];
  const settled = await saveSummaries(services, draftsOf(items));
  const last = settled.saved.at(-1);
  if (last) context.onWrite?.({ summary: last });
  return answer(whyStopped(items, settled), tally(settled));
};
