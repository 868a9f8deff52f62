// What can be wrong with a memory or a summary, and what to do about it.
import { FILES } from "../../../../schema/files.js";
import { type Block, formatBlock } from "../../../../schema/values.js";
import { memoryCodec, type SealRecord } from "../../../generated/records.js";
import { blockAt } from "../blocks.js";
import type { Fault } from "../faults.js";
import { checksumOf } from "../log/seals.js";
import { matchingSeal, readSealed } from "../tree/summary-seals.js";
import { findMoved } from "../tree/untrusted.js";
import type { View } from "../view.js";

export interface Finding extends Pick<Fault, "problem" | "remedy"> {
  /** A memory (`#12`), a block (`#16-31`) or a file. */
  subject: string;
  /** The command of ours that the remedy names. */
  command?: string;
}

/** What a run of records was found to hold. */
export interface Checked {
  findings: Finding[];
  /** Of sealed memories, or of summaries. */
  count: number;
  /** A summary is not the one that was sealed in its place: it was rewritten, or lines moved. */
  differsFromSeals?: boolean;
}

const REPAIR = { remedy: "Run `apocrypha repair`.", command: "repair" };
const PUT_BACK = `Copy its line back into ${FILES.log} from a backup, the Google Doc or the Doc's text in ${FILES.saved}, then run \`apocrypha repair\`.`;

export function findingOf(subject: string, { problem, remedy, command }: Fault): Finding {
  return { subject, problem, remedy, command };
}

function damageOf(record: Buffer): string {
  const claimed = memoryCodec.decode(record)?.id;
  if (claimed !== undefined) return `it is wrongly numbered as ${claimed}`;
  return record.includes(0) ? "it is zeroed, in whole or in part" : "it cannot be decoded";
}

function checkMemory(view: View, id: number, record: Buffer, seal?: SealRecord): Finding[] {
  const found = (problem: string, remedy: string): Finding[] => [
    { subject: `#${id}`, problem, remedy, command: REPAIR.command },
  ];
  if (memoryCodec.decode(record)?.id !== id) {
    const forget = "Then forget any summary of it that was written while it was damaged.";
    return found(`Damaged: ${damageOf(record)}.`, `${PUT_BACK} ${forget}`);
  }
  if (seal && seal.checksum !== checksumOf(record)) {
    const accept = "If you meant the change, add --accept-changes.";
    return found(`Changed since it was sealed at ${seal.time}.`, `${PUT_BACK} ${accept}`);
  }
  if (seal || id >= view.sealed) return [];
  return found("Its seal is unreadable, so it could not be checked.", REPAIR.remedy);
}

export function checkMemories(view: View, first: number, count: number): Checked {
  const seals = view.seals(first, count);
  const findings = view.files.log
    .records(first, count)
    .flatMap((record, offset) => checkMemory(view, first + offset, record, seals[offset]));
  return { findings, count: seals.filter(Boolean).length };
}

function inTree(block: Block, problem: string): Finding {
  return { subject: `#${formatBlock(block)}`, problem, ...REPAIR };
}

export function checkSummaries(view: View, size: number, first: number, count: number): Checked {
  const summaries = readSealed(view.files, blockAt(size, first), count);
  return {
    findings: summaries.flatMap(({ text }, offset) =>
      text === undefined ? inTree(blockAt(size, first + offset), "Its summary is damaged.") : [],
    ),
    count: summaries.length,
    differsFromSeals: summaries.some((summary) => summary.seal && !matchingSeal(summary)),
  };
}

export function pastSources(size: number, index: number): Finding {
  return inTree(blockAt(size, index), `${FILES.tree}/${size} runs past its sources from here.`);
}

export function movedSummaries({ files, count }: View, size: number): Finding[] {
  const [moved] = findMoved(files, size, count);
  const problem = `From here, ${FILES.tree}/${size} holds summaries of other blocks, as when a whole line is removed, added or moved.`;
  return moved ? [inTree(moved.block, problem)] : [];
}
