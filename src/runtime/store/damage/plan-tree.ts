import { type Block, formatBlock } from "../../../../schema/values.js";
import type { RecordFile } from "../../disk/record-file.js";
import { NEWLINE } from "../../wire.js";
import { blockAt } from "../blocks.js";
import type { StoreFiles } from "../files.js";
import { examineEnd } from "../tree/level-state.js";
import { type Line, readLines, toRecord } from "./edited-lines.js";
import { type Records, rewrite, type Step } from "./steps.js";

interface TreePlan {
  steps: Step[];
  /** The first damaged summary of each level. Forgetting it drops the later damaged ones too. */
  damaged: Block[];
}

function* take(records: Iterable<Buffer>, count: number): Generator<Buffer> {
  let left = count;
  for (const record of records) {
    if (left-- <= 0) return;
    yield record;
  }
}

/** Summaries carry no ids, so the level ends at the first line whose place is in doubt. */
function* relayLevel(file: RecordFile): Generator<Buffer> {
  let held: { line: Line; record: Buffer } | undefined;
  for (const line of readLines(file)) {
    // Where lines are padded, an emptied summary would be too, so this is only a blank line.
    if (line.length === 0 && held?.line.isPadded) continue;
    const isSplit = held && held.line.length + line.length === file.width - 1 && line.isPadded;
    if (isSplit && line.text !== "") return;
    if (isSplit) continue;
    if (held) yield held.record;
    const record = toRecord(line.text, file.width);
    const isTorn = !line.isEnded && !line.isPadded && held?.line.isPadded;
    if (!record || line.text === "" || isTorn) return;
    held = { line, record };
  }
  if (held) yield held.record;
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
  for (const level of files.levelsOnDisk()) {
    const { size, summaries: file } = level;
    const { isShifted, tail } = examineEnd(level, file.stat());
    const isReshaped = isShifted || tail !== undefined || hasLineEndsInside(file.allRecords());
    const records: Records = () => (isReshaped ? relayLevel(file) : file.allRecords());
    const allowed = Math.floor((lengths.get(size / 2) ?? 0) / 2);
    let length = 0;
    let firstDamaged: number | undefined;
    for (const record of take(records(), allowed)) {
      if (!file.decode(record, length)) firstDamaged ??= length;
      length++;
    }
    lengths.set(size, length);
    if (firstDamaged !== undefined) plan.damaged.unshift(blockAt(size, firstDamaged));
    if (!isReshaped && length === file.stat().count) continue;
    const description = isReshaped
      ? `Lay the lines of ${file.name} out again, keeping ${length}.`
      : `Cut ${file.name} before block ${formatBlock(blockAt(size, length))}, where its sources end.`;
    // Highest level first, so that a crash never leaves a summary above one that was cut.
    plan.steps.unshift(rewrite(file, description, () => take(records(), length)));
  }
  return plan;
}
