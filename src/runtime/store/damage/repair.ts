import { FILES } from "../../../../schema/files.js";
import { type Block, formatBlock } from "../../../../schema/values.js";
import { saveAside } from "../../disk/durable.js";
import { blockAround, levelSizes } from "../blocks.js";
import { ANOTHER_LOG, CHANGES_OF_ANOTHER_LOG } from "../faults.js";
import type { StoreFiles } from "../files.js";
import { makeSeals } from "../log/seals.js";
import type { Transaction } from "../transaction.js";
import type { Level } from "../tree/level.js";
import { findMoved, reconcile } from "../tree/moved.js";
import type { View } from "../view.js";
import { ReadableSeals } from "./edited-lines.js";
import { type LogPlan, planLog } from "./plan-log.js";
import { planTree } from "./plan-tree.js";
import { changing, type RepairOptions, rewrite, type Step } from "./steps.js";

export type { Step };

const IDS_NAMED = 10;
/** With more changes than this, the tree is cut at the first instead of forgetting each. */
const FEW_CHANGES = 32;

/** Every readable seal of a memory in the log stays, but for those of the `accepted` changes. */
function reseal(files: StoreFiles, seals: ReadableSeals, accepted: number[]): Step {
  const description =
    accepted.length > 0
      ? describeAccepting(accepted)
      : `Write ${FILES.seals} again, keeping every readable seal of a memory in the log.`;
  const afresh = new Set(accepted);
  return rewrite(files.seals, description, function* () {
    let id = 0;
    for (const record of files.log.allRecords()) {
      const seal = afresh.has(id) ? undefined : seals.get(id);
      yield files.seals.encode(seal ? [seal] : makeSeals(id, [record]));
      id++;
    }
  });
}

function acceptShorterLog(files: StoreFiles, count: number): Step {
  return {
    description: `Accept a log of ${count} memories, although there were more. New notes will reuse the ids from #${count} on, and any correction or withdrawal among the missing ones is undone. If you have the newer log, put that back instead.`,
    async apply() {
      if (!files.log.stat().exists) await files.log.create();
      for (const size of levelSizes(Number.MAX_SAFE_INTEGER)) {
        const { kept } = files.level(size);
        if (kept.stat().exists) await saveAside(files.dir, kept.name, kept.chunks());
        kept.remove();
      }
    },
  };
}

function forgetDamaged(files: StoreFiles, block: Block): Step {
  const description = `Forget the damaged summary of ${formatBlock(block)}, so that it is written again.`;
  return changing(files.level(block.size).summaries, description, (held) => held.forget(block));
}

function describeAccepting(ids: number[]): string {
  const named = ids.slice(0, IDS_NAMED).map((id) => `#${id}`);
  const more = ids.length > IDS_NAMED ? ` and ${ids.length - IDS_NAMED} more` : "";
  return `Accept the changed text of ${named.join(", ")}${more}, and drop the summaries made from the old text.`;
}

function acceptFewChanges({ log, seals }: StoreFiles, ids: number[]): Step {
  return changing(seals, describeAccepting(ids), async (held) => {
    for (const id of ids) {
      await held.forget(blockAround(id, 2));
      seals.putValues(id, makeSeals(id, [log.read(id)]));
    }
    await seals.sync();
  });
}

function putBackMoved(level: Level): Step {
  const description = `Put the moved summaries of ${level.summaries.name} back at their blocks. A lost one is asked for again.`;
  return changing(level.summaries, description, ({ view }) => reconcile(view, level));
}

interface Decision {
  /** There were more memories than the log holds. */
  isShorter: boolean;
  /** Changed memories that are accepted one by one, each costing its ancestors' summaries. */
  singly: number[];
  /** Changed memories that are accepted by cutting the tree at the first of them. */
  inBulk: number[];
  /** The summaries of this many memories can stay. */
  treeEnd: number;
}

/**
 * Where the tree is cut. Changed memories stay findings unless the owner accepts them, with one
 * exception: a shorter log whose last memories all differ has gone its own way, and accepting the
 * shorter log accepts that. If only one or two of them differ, they stay findings, but their
 * summaries go, since it may still have.
 */
function decide(view: View, seals: ReadableSeals, log: LogPlan, options: RepairOptions): Decision {
  const { count, changed } = log;
  const isShorter =
    seals.end > count || (view.fault?.kind === "memoriesMissing" && count <= view.count);
  const lastFew = Math.min(count, seals.end) - CHANGES_OF_ANOTHER_LOG;
  const isAnotherLog = changed.at(-CHANGES_OF_ANOTHER_LOG) === lastFew;
  if (isAnotherLog && !isShorter && !options.acceptChanges) throw ANOTHER_LOG;
  const accepted = options.acceptChanges || isAnotherLog ? changed : [];
  const isBulk = isAnotherLog || accepted.length > FEW_CHANGES;
  const singly = isBulk ? [] : accepted;
  const inBulk = isBulk ? accepted : [];
  const firstStale = inBulk[0] ?? (isShorter ? changed.find((id) => id >= lastFew) : undefined);
  return { isShorter, singly, inBulk, treeEnd: firstStale ?? count };
}

/** What would make the store sound, in order. It refuses where it would have to guess. */
export function planRepair(view: View, options: RepairOptions): Step[] {
  const { files } = view;
  const seals = new ReadableSeals(files.seals);
  const log = planLog(view, seals, options);
  const { count } = log;
  const { isShorter, singly, inBulk, treeEnd } = decide(view, seals, log, options);
  const moved = view.fault
    ? []
    : files.levelsOnDisk().filter((level) => findMoved(level, count).length > 0);
  // Putting back cuts the levels as well, and keeps what it cuts.
  const tree =
    moved.length > 0 && inBulk.length === 0
      ? { steps: moved.map(putBackMoved), damaged: [] }
      : planTree(files, treeEnd);
  const needsNewSeals = seals.isUntidy || seals.end > count || inBulk.length > 0;
  return [
    ...log.steps,
    ...(isShorter ? [acceptShorterLog(files, count)] : []),
    ...tree.steps,
    ...(needsNewSeals ? [reseal(files, seals, inBulk)] : []),
    ...tree.damaged.map((block) => forgetDamaged(files, block)),
    ...(singly.length > 0 ? [acceptFewChanges(files, singly)] : []),
  ];
}

/** After a crash between two steps, a new plan picks up the rest. */
export async function applyRepair(transaction: Transaction, steps: Step[]): Promise<void> {
  for (const step of steps) {
    await step.apply(transaction);
    await transaction.refresh();
  }
}
