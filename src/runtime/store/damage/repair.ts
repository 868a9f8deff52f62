import { FILES, WRITERS } from "../../../../schema/files.js";
import { type Block, formatBlock } from "../../../../schema/values.js";
import { memoryCodec, sealCodec } from "../../../generated/records.js";
import { blockAround, levelSizes } from "../blocks.js";
import { anotherLog, FaultRefusal } from "../faults.js";
import type { StoreFiles } from "../files.js";
import { CHANGES_OF_ANOTHER_LOG, checksumOf, makeSeals } from "../log/seals.js";
import type { Transaction } from "../transaction.js";
import { findMoved } from "../tree/untrusted.js";
import type { View } from "../view.js";
import { type LogPlan, planLog } from "./plan-log.js";
import { planTree } from "./plan-tree.js";
import { ReadableSeals } from "./readable-seals.js";
import { keepOriginal, type RepairOptions, recordsOf, rewrite, type Step } from "./steps.js";

export type { RepairOptions, Step };

const IDS_NAMED = 10;
/** With more changes than this, the tree is cut at the first instead of forgetting each. */
const FEW_CHANGES = 32;

/** How many records there are, and which sound ones differ from their seals. */
function survey(
  records: Iterable<Buffer>,
  seals: ReadableSeals,
): { count: number; changed: number[] } {
  const changed: number[] = [];
  let count = 0;
  for (const record of records) {
    const seal = seals.get(count);
    const differs = seal && seal.checksum !== checksumOf(record);
    if (differs && memoryCodec.decode(record)?.id === count) changed.push(count);
    count++;
  }
  return { count, changed };
}

function* sealsFor(
  files: StoreFiles,
  seals: ReadableSeals,
  afresh: Set<number>,
): Generator<Buffer> {
  let id = 0;
  for (const record of recordsOf(files.log)) {
    const seal = afresh.has(id) ? undefined : seals.get(id);
    yield seal ? sealCodec.encode(seal) : makeSeals(id, [record], WRITERS.unknown);
    id++;
  }
}

function acceptShorterLog(files: StoreFiles, count: number): Step {
  return {
    description: `Accept a log of ${count} memories, although there were more. New notes will reuse the ids from #${count} on, and any correction or withdrawal among the missing ones is undone. If you have the newer log, put that back instead.`,
    async apply() {
      if (!files.log.stat().exists) await files.log.create();
      for (const kept of levelSizes(Number.MAX_SAFE_INTEGER).map((size) => files.kept(size))) {
        if (kept.stat().exists) await keepOriginal(files, kept);
        kept.remove();
      }
    },
  };
}

function forgetDamaged(block: Block): Step {
  return {
    description: `Forget the damaged summary of ${formatBlock(block)}, so that it is written again.`,
    async apply(transaction) {
      await keepOriginal(transaction.view.files, transaction.view.files.level(block.size));
      await transaction.forget(block);
    },
  };
}

function describeAccepting(ids: number[]): string {
  const named = ids.slice(0, IDS_NAMED).map((id) => `#${id}`);
  const more = ids.length > IDS_NAMED ? ` and ${ids.length - IDS_NAMED} more` : "";
  return `Accept the changed text of ${named.join(", ")}${more}, and drop the summaries made from the old text.`;
}

function acceptFewChanges(files: StoreFiles, ids: number[]): Step {
  return {
    description: describeAccepting(ids),
    async apply(transaction) {
      await keepOriginal(files, files.seals);
      for (const id of ids) {
        await transaction.forget(blockAround(id, 2));
        files.seals.put(id, makeSeals(id, [files.log.read(id)], WRITERS.unknown));
      }
      await files.seals.sync();
    },
  };
}

function putBackMoved(size: number): Step {
  return {
    description: `Put the moved summaries of ${FILES.tree}/${size} back at their blocks. A lost one is asked for again.`,
    async apply(transaction) {
      await keepOriginal(transaction.view.files, transaction.view.files.level(size));
      await transaction.putBackMoved(size);
    },
  };
}

interface Decision {
  count: number;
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
  const { count, changed } = survey(log.records(), seals);
  const isShorter =
    seals.end > count || (view.fault?.kind === "memoriesMissing" && count <= view.count);
  const lastFew = Math.min(count, seals.end) - CHANGES_OF_ANOTHER_LOG;
  const isAnotherLog = changed.at(-CHANGES_OF_ANOTHER_LOG) === lastFew;
  if (isAnotherLog && !isShorter && !options.acceptChanges) throw new FaultRefusal(anotherLog());
  const accepted = options.acceptChanges || isAnotherLog ? changed : [];
  const [singly, inBulk] =
    isAnotherLog || accepted.length > FEW_CHANGES ? [[], accepted] : [accepted, []];
  const firstStale = inBulk[0] ?? (isShorter ? changed.find((id) => id >= lastFew) : undefined);
  return { count, isShorter, singly, inBulk, treeEnd: firstStale ?? count };
}

/** What would make the store sound, in order. It refuses where it would have to guess. */
export function planRepair(view: View, options: RepairOptions): Step[] {
  const { files } = view;
  const seals = new ReadableSeals(files);
  const log = planLog(view, seals, options);
  const { count, isShorter, singly, inBulk, treeEnd } = decide(view, seals, log, options);
  const moved = view.fault
    ? []
    : files.levelsOnDisk().filter((size) => findMoved(files, size, count).length > 0);
  // Putting back cuts the levels as well, and keeps what it cuts.
  const tree =
    moved.length > 0 && inBulk.length === 0
      ? { steps: moved.map(putBackMoved), damaged: [] }
      : planTree(files, treeEnd);
  const resealing =
    inBulk.length > 0
      ? describeAccepting(inBulk)
      : `Write ${FILES.seals} again, keeping every readable seal of a memory in the log.`;
  return [
    ...log.steps,
    ...(isShorter ? [acceptShorterLog(files, count)] : []),
    ...tree.steps,
    ...(seals.isUntidy || seals.end > count || inBulk.length > 0
      ? [rewrite(resealing, files.seals, () => sealsFor(files, seals, new Set(inBulk)))]
      : []),
    ...tree.damaged.map(forgetDamaged),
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
