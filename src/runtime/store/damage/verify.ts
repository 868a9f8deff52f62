import { setImmediate as nextTurn } from "node:timers/promises";
import { FILES } from "../../../../schema/files.js";
import { LIMITS } from "../../../../schema/limits.js";
import { formatBlock } from "../../../../schema/values.js";
import { memoryCodec, summaryCodec } from "../../../generated/records.js";
import { CHUNK_RECORDS } from "../../disk/record-file.js";
import { blockAt } from "../blocks.js";
import { examineLevel } from "../tree/levels.js";
import type { Fault } from "../faults.js";
import { checksumOf } from "../log/seals.js";
import type { Store } from "../store.js";
import { findMoved } from "../tree/untrusted.js";
import type { View } from "../view.js";
import type { OnProgress } from "../../progress.js";

export interface Finding {
  /** A memory (`#12`), a block (`#16-31`) or a file. */
  subject: string;
  problem: string;
  remedy: string;
}

export interface Verdict {
  ok: boolean;
  memories: number;
  /** Memories that were compared with a seal. */
  sealed: number;
  summaries: number;
  findingCount: number;
  /** The first of them, up to a limit. */
  findings: Finding[];
}

const REPAIR = "Run `apocrypha repair`.";
const PUT_BACK = `Copy its line back into ${FILES.log} from a backup, the Google Doc or the Doc's text in ${FILES.saved}, then run \`apocrypha repair\`.`;
const FORGET_SINCE = "Then forget any summary of it that was written while it was damaged.";

function damageOf(record: Buffer): string {
  const claimed = memoryCodec.decode(record)?.id;
  if (claimed !== undefined) return `it is wrongly numbered as ${claimed}`;
  return record.includes(0) ? "it is zeroed, in whole or in part" : "it cannot be decoded";
}

class Check {
  readonly verdict: Verdict;

  constructor(private readonly view: View) {
    const counts = { memories: view.count, sealed: 0, summaries: 0, findingCount: 0 };
    this.verdict = { ok: true, ...counts, findings: [] };
  }

  add(subject: string, problem: string, remedy: string): void {
    this.verdict.ok = false;
    if (++this.verdict.findingCount > LIMITS.listedFindings) return;
    this.verdict.findings.push({ subject, problem, remedy });
  }

  addFault(subject: string, { problem, remedy }: Fault): void {
    this.add(subject, problem, remedy.charAt(0).toUpperCase() + remedy.slice(1));
  }

  memories(first: number, count: number, damaged: Set<number>): void {
    const seals = this.view.seals(first, count);
    this.view.files.log.records(first, count).forEach((record, offset) => {
      const id = first + offset;
      const seal = seals[offset];
      if (seal) this.verdict.sealed++;
      if (damaged.has(id)) {
        this.add(`#${id}`, `Damaged: ${damageOf(record)}.`, `${PUT_BACK} ${FORGET_SINCE}`);
      } else if (seal && seal.checksum !== checksumOf(record)) {
        const remedy = `${PUT_BACK} If you meant the change, add --accept-changes.`;
        this.add(`#${id}`, `Changed since it was sealed at ${seal.time}.`, remedy);
      } else if (!seal && id < this.view.sealed) {
        this.add(`#${id}`, "Its seal is unreadable, so it could not be checked.", REPAIR);
      }
    });
  }

  /** `allowed` is how many summaries the level below, or the log, has sources for. */
  async level(size: number, count: number, allowed: number): Promise<void> {
    const file = this.view.files.level(size);
    const nameOf = (index: number): string => `#${formatBlock(blockAt(size, index))}`;
    if (count > allowed) {
      this.add(nameOf(allowed), `${file.name} runs past its sources from here.`, REPAIR);
    }
    const [moved] = this.view.fault ? [] : findMoved(this.view.files, size, this.view.count);
    if (moved) {
      const problem = `From here, ${file.name} holds summaries of other blocks, as when a whole line is removed, added or moved.`;
      this.add(`#${formatBlock(moved.block)}`, problem, REPAIR);
    }
    for (let first = 0; first < count; first += CHUNK_RECORDS) {
      file.records(first, Math.min(CHUNK_RECORDS, count - first)).forEach((record, offset) => {
        this.verdict.summaries++;
        if (summaryCodec.decode(record)) return;
        this.add(nameOf(first + offset), "Its summary is damaged.", REPAIR);
      });
      await nextTurn();
    }
  }

  async tree(): Promise<void> {
    const { files, fault } = this.view;
    const sourcesOf = (size: number): number =>
      (size === 2 ? files.log : files.level(size / 2)).stat().count;
    for (const size of files.levelsOnDisk()) {
      const file = files.level(size);
      // Sources are counted on both sides, so a write in between is not taken for damage.
      const [before, state, after] = [sourcesOf(size), file.stat(), sourcesOf(size)];
      const shift = examineLevel(file, state).fault;
      const isSourceShifted = fault?.kind === "misaligned";
      const allowed = isSourceShifted ? Infinity : Math.floor(Math.max(before, after) / 2);
      if (!shift) await this.level(size, state.count, allowed);
      else if (shift.file !== fault?.file) this.addFault(file.name, shift);
    }
  }
}

/** Reads the whole store, a chunk at a time, and changes no memory or summary. */
export async function verify(store: Store, onProgress?: OnProgress): Promise<Verdict> {
  const view = await store.viewAsFound();
  const check = new Check(view);
  const { fault, count } = view;
  if (fault) check.addFault("The store", fault);
  for (const { file, position } of fault ? [] : view.chores.tails) {
    check.add(file.name, `Record #${position} is incomplete, as after a crash.`, REPAIR);
  }
  const damaged = new Set(view.damaged);
  for (let first = 0; first < count && fault?.stops !== "everything"; first += CHUNK_RECORDS) {
    check.memories(first, Math.min(CHUNK_RECORDS, count - first), damaged);
    onProgress?.(first, count);
    await nextTurn();
  }
  await check.tree();
  // Memories that another program appended are sealed when first seen.
  if (check.verdict.ok) await store.view();
  return check.verdict;
}
