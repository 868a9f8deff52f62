import type { BatchItem } from "../../../schema/tools.js";
import { formatBlock } from "../../../schema/values.js";
import type { SleepInput } from "../../generated/tools.js";
import { Refusal } from "../../runtime/errors.js";
import { endOf } from "../../runtime/memory/blocks.js";
import type { Transaction } from "../../runtime/memory/transaction.js";
import type { ToolContext } from "./context.js";
import { counted, countedMemories } from "./replies.js";
import { PLACEHOLDER, withTasks } from "./tasks.js";

type Outcome = "saved" | "savedBlank" | "settledBefore" | { problem: string };

async function settle(transaction: Transaction, item: BatchItem): Promise<Outcome> {
  if ("problem" in item) return { problem: item.problem };
  const { view } = transaction;
  if (view.hasSummary(item.range)) return "settledBefore";
  const next = view.firstPending();
  if (next && formatBlock(next) === formatBlock(item.range)) {
    await transaction.settle(next, item.summary);
    return item.summary === PLACEHOLDER ? "savedBlank" : "saved";
  }
  return {
    problem:
      next && endOf(item.range) <= view.count
        ? `It is out of order: block ${formatBlock(next)} comes first.`
        : `It is not pending: the log holds only ${countedMemories(view.count)}.`,
  };
}

function nameOf(item: BatchItem, position: number): string {
  if ("range" in item) return `Block ${formatBlock(item.range)}`;
  return `Item ${position + 1}${item.name && ` (${JSON.stringify(item.name)})`}`;
}

function tally(outcomes: Outcome[]): string[] {
  const count = (kind: Outcome): number => outcomes.filter((outcome) => outcome === kind).length;
  const [blank, earlier] = [count("savedBlank"), count("settledBefore")];
  const saved = outcomes.length - earlier;
  return [
    saved > 0 && `Saved ${counted(saved, "summary", "summaries")}.`,
    blank > 0 &&
      `${blank} of those only repeat "${PLACEHOLDER}": drop each with apocrypha_forget and write a real one.`,
    earlier > 0 &&
      `${counted(earlier, "block was", "blocks were")} already settled and left as is.`,
  ].filter((line) => line !== false);
}

export async function sleep(input: SleepInput, { services }: ToolContext): Promise<string> {
  const { range, summary, batch, summaries } = input;
  const asBatch = batch ?? summaries !== undefined;
  const items = [...(range && summary ? [{ range, summary }] : []), ...(summaries ?? [])];
  const isHalfAnAnswer = Boolean(range) !== Boolean(summary);
  if (isHalfAnAnswer || items.length === 0) {
    return services.store.read((view) => {
      if (view.fault) throw new Refusal(view.fault.message);
      if (!isHalfAnAnswer) return withTasks(view, [], asBatch);
      const why = 'Nothing was saved: send "range" and "summary" together, or neither.';
      throw new Refusal(withTasks(view, [why], asBatch));
    });
  }
  return services.store.write(async (transaction) => {
    const outcomes: Outcome[] = [];
    for (const [position, item] of items.entries()) {
      const outcome = await settle(transaction, item);
      if (typeof outcome === "object") {
        const rest = position + 1 < items.length ? ", nor were those after it" : "";
        const why = `${nameOf(item, position)} was not saved${rest}. ${outcome.problem}`;
        throw new Refusal(withTasks(transaction.view, [why, ...tally(outcomes)], asBatch));
      }
      outcomes.push(outcome);
    }
    return withTasks(transaction.view, tally(outcomes), asBatch);
  });
}
