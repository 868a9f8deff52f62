import { type Block, formatBlock } from "../../../../schema/values.js";
import { summaryCodec } from "../../../generated/records.js";
import { blockAt } from "../blocks.js";
import type { StoreFiles } from "../files.js";
import { examineLevel } from "../tree/levels.js";
import { NEWLINE } from "../../wire.js";
import { relayLevel } from "./relayout.js";
import { recordsOf, rewrite, type Step, take } from "./steps.js";

interface TreePlan {
  steps: Step[];
  /** The first damaged summary of each level. Forgetting it drops the later damaged ones too. */
  damaged: Block[];
}

/** An edit that leaves a file's length alone still moves its line endings. */
function hasLineEndsInside(records: Iterable<Buffer>): boolean {
  for (const record of records) {
    if (record.includes(" \n") && record.indexOf(NEWLINE) < record.length - 1) return true;
  }
  return false;
}

/** Makes every level whole records, and no longer than `count` memories allow. */
export function planTree(files: StoreFiles, count: number): TreePlan {
  const plan: TreePlan = { steps: [], damaged: [] };
  const lengths = new Map([[1, count]]);
  for (const size of files.levelsOnDisk()) {
    const file = files.level(size);
    const { fault, tail } = examineLevel(file, file.stat());
    const isReshaped = Boolean(fault ?? tail) || hasLineEndsInside(recordsOf(file));
    const records = (): Iterable<Buffer> => (isReshaped ? relayLevel(file) : recordsOf(file));
    const allowed = Math.floor((lengths.get(size / 2) ?? 0) / 2);
    let length = 0;
    let firstDamaged: number | undefined;
    for (const record of take(records(), allowed)) {
      if (!summaryCodec.decode(record)) firstDamaged ??= length;
      length++;
    }
    lengths.set(size, length);
    if (firstDamaged !== undefined) plan.damaged.unshift(blockAt(size, firstDamaged));
    if (!isReshaped && length === file.stat().count) continue;
    const description = isReshaped
      ? `Lay the lines of ${file.name} out again, keeping ${length}.`
      : `Cut ${file.name} before block ${formatBlock(blockAt(size, length))}, where its sources end.`;
    // Highest level first, so that a crash never leaves a summary above one that was cut.
    plan.steps.unshift(rewrite(description, file, () => take(records(), length)));
  }
  return plan;
}
