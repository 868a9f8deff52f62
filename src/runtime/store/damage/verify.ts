// The one verdict on whether a data folder is sound: its log, seals, tree and side files.
import { setImmediate as nextTurn } from "node:timers/promises";
import { crc32 } from "node:zlib";
import { FILES } from "../../../../schema/files.js";
import { LIMITS } from "../../../../schema/limits.js";
import { jsonFiles } from "../../../../schema/side-files.js";
import { type Block, formatBlock } from "../../../../schema/values.js";
import { memoryCodec, type SealRecord } from "../../../generated/records.js";
import { CHUNK_RECORDS, type RecordFile } from "../../disk/record-file.js";
import { SideFile } from "../../disk/side-file.js";
import { refusalOf, throwAsDiskRefusal } from "../../errors.js";
import type { OnProgress } from "../../progress.js";
import { blockAt } from "../blocks.js";
import { misaligned, REPAIR } from "../faults.js";
import { checksumOf } from "../log/seals.js";
import type { Store } from "../store.js";
import { type Level, matchingSeal } from "../tree/level.js";
import { examineEnd } from "../tree/level-state.js";
import { findMoved } from "../tree/moved.js";
import type { View } from "../view.js";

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

interface Finding {
  /** A memory (`#12`), a block (`#16-31`) or a file. */
  subject: string;
  problem: string;
  remedy: string;
  /** The command of ours that the remedy names. */
  command?: string;
}

/** What a run of records was found to hold. */
interface Checked {
  findings: Finding[];
  /** Of sealed memories, or of summaries. */
  count: number;
  /** A summary is not the one that was sealed in its place: it was rewritten, or lines moved. */
  differsFromSeals?: boolean;
}

const PUT_BACK = `Copy its line back into ${FILES.log} from a backup, the Google Doc or the Doc's text in ${FILES.saved}, then run \`apocrypha repair\`.`;

function finding(subject: string, problem: string, remedy = `${REPAIR}.`): Finding {
  return { subject, problem, remedy, command: "repair" };
}

function inTree(block: Block, problem: string): Finding {
  return finding(`#${formatBlock(block)}`, problem);
}

function damageOf(record: Buffer): string {
  const claimed = memoryCodec.decode(record)?.id;
  if (claimed !== undefined) return `it is wrongly numbered as ${claimed}`;
  return record.includes(0) ? "it is zeroed, in whole or in part" : "it cannot be decoded";
}

function checkMemory(view: View, id: number, record: Buffer, seal?: SealRecord): Finding[] {
  const subject = `#${id}`;
  if (!view.files.log.decode(record, id)) {
    const remedy = `${PUT_BACK} Then forget any summary of it that was written while it was damaged.`;
    return [finding(subject, `Damaged: ${damageOf(record)}.`, remedy)];
  }
  if (seal && seal.checksum !== checksumOf(record)) {
    const remedy = `${PUT_BACK} If you meant the change, add --accept-changes.`;
    return [finding(subject, `Changed since it was sealed at ${seal.time}.`, remedy)];
  }
  if (seal || id >= view.sealed) return [];
  return [finding(subject, "Its seal is unreadable, so it could not be checked.")];
}

function checkMemories(view: View, first: number, count: number): Checked {
  const seals = view.seals(first, count);
  const findings = view.files.log
    .records(first, count)
    .flatMap((record, offset) => checkMemory(view, first + offset, record, seals[offset]));
  return { findings, count: seals.filter(Boolean).length };
}

function checkSummaries(level: Level, first: number, count: number): Checked {
  const summaries = level.read(first, count);
  return {
    findings: summaries.flatMap(({ text }, offset) =>
      text === undefined
        ? inTree(blockAt(level.size, first + offset), "Its summary is damaged.")
        : [],
    ),
    count: summaries.length,
    differsFromSeals: summaries.some((summary) => summary.seal && !matchingSeal(summary)),
  };
}

function addFindings(verdict: Verdict, findings: Finding[]): void {
  verdict.findings.push(...findings.slice(0, LIMITS.listedFindings - verdict.findings.length));
  verdict.findingCount += findings.length;
  verdict.ok = verdict.findingCount === 0;
}

function checkSideFiles(dir: string): Finding[] {
  return Object.values(jsonFiles).flatMap((file) => {
    try {
      new SideFile<object>(dir, file).read();
      return [];
    } catch (error) {
      return {
        subject: file.name,
        problem: "It cannot be read.",
        remedy: refusalOf(error).message,
      };
    }
  });
}

/** Remembers the bytes that it has found sound, so that asking again costs little. It changes no memory. */
export class Verifier {
  /** By file name and first record. */
  private readonly soundChunks = new Map<string, { checksum: number; checked: Checked }>();
  private latest?: Verdict;
  private isRenewing = false;

  constructor(private readonly store: Store) {}

  async verify(onProgress?: OnProgress): Promise<Verdict> {
    const view = await this.store.viewAsFound();
    const verdict = await this.checkRecords(view, onProgress).catch(throwAsDiskRefusal);
    // This mends a torn end, and seals what another program has appended.
    if (verdict.ok) await this.store.view();
    addFindings(verdict, checkSideFiles(this.store.dir));
    this.latest = verdict;
    return verdict;
  }

  /** For a caller that cannot wait: undefined before the first. A new one is begun meanwhile. */
  lastVerdict(): Verdict | undefined {
    if (this.isRenewing) return this.latest;
    this.isRenewing = true;
    void this.verify()
      .catch(() => undefined)
      .finally(() => (this.isRenewing = false));
    return this.latest;
  }

  private async checkRecords(view: View, onProgress?: OnProgress): Promise<Verdict> {
    const { files, fault, count } = view;
    const verdict: Verdict = {
      ok: true,
      memories: count,
      sealed: 0,
      summaries: 0,
      findingCount: 0,
      findings: [],
    };
    if (fault) addFindings(verdict, [finding("The store", fault.problem, fault.remedy)]);
    const readable = fault?.stops === "everything" ? 0 : count;
    const check = (first: number, length: number): Checked => checkMemories(view, first, length);
    for await (const checked of this.inChunks(files.log, files.seals, readable, check)) {
      addFindings(verdict, checked.findings);
      verdict.sealed += checked.count;
      onProgress?.(verdict.sealed, count);
    }
    for (const level of files.levelsOnDisk()) await this.checkLevel(view, level, verdict);
    return verdict;
  }

  private async checkLevel(view: View, level: Level, verdict: Verdict): Promise<void> {
    const { files, fault } = view;
    const { size, summaries, seals } = level;
    const sources = size === 2 ? files.log : files.level(size / 2).summaries;
    // Sources are counted on both sides, so that a write in between is not taken for damage.
    const before = sources.stat();
    const state = summaries.stat();
    const after = sources.stat();
    if (examineEnd(level, state).isShifted) {
      if (fault?.misalignedFile === summaries) return;
      const { problem, remedy } = misaligned(summaries, 0);
      return addFindings(verdict, [finding(summaries.name, problem, remedy)]);
    }
    const allowed = Math.floor(Math.max(before.count, after.count) / 2);
    if (state.count > allowed && fault?.kind !== "misaligned") {
      const problem = `${summaries.name} runs past its sources from here.`;
      addFindings(verdict, [inTree(blockAt(size, allowed), problem)]);
    }
    let differsFromSeals = false;
    const check = (first: number, length: number): Checked => checkSummaries(level, first, length);
    for await (const checked of this.inChunks(summaries, seals, state.count, check)) {
      addFindings(verdict, checked.findings);
      verdict.summaries += checked.count;
      if (checked.differsFromSeals) differsFromSeals = true;
    }
    const [moved] = differsFromSeals && !fault ? findMoved(level, view.count) : [];
    const problem = `From here, ${summaries.name} holds summaries of other blocks, as when a whole line is removed, added or moved.`;
    if (moved) addFindings(verdict, [inTree(moved.block, problem)]);
  }

  /** Lets other requests in between chunks, and decodes no bytes that it has found sound before. */
  private async *inChunks(
    records: RecordFile,
    seals: RecordFile,
    count: number,
    check: (first: number, length: number) => Checked,
  ): AsyncGenerator<Checked> {
    for (let first = 0; first < count; first += CHUNK_RECORDS) {
      const length = Math.min(CHUNK_RECORDS, count - first);
      const key = `${records.name} ${first}`;
      const checksum = crc32(seals.read(first, length), crc32(records.read(first, length)));
      const known = this.soundChunks.get(key);
      const checked = known?.checksum === checksum ? known.checked : check(first, length);
      if (checked.findings.length === 0) this.soundChunks.set(key, { checksum, checked });
      yield checked;
      await nextTurn();
    }
  }
}

export function verify(store: Store, onProgress?: OnProgress): Promise<Verdict> {
  return new Verifier(store).verify(onProgress);
}
