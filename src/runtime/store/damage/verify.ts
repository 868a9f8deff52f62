// The one verdict on whether a data folder is sound: its log, seals, tree and side files.
import { setImmediate as nextTurn } from "node:timers/promises";
import { crc32 } from "node:zlib";
import { LIMITS } from "../../../../schema/limits.js";
import { jsonFiles } from "../../../../schema/side-files.js";
import { CHUNK_RECORDS, type RecordFile } from "../../disk/record-file.js";
import { SideFile } from "../../disk/side-file.js";
import { asDiskRefusal, Refusal } from "../../errors.js";
import type { OnProgress } from "../../progress.js";
import type { Store } from "../store.js";
import { examineLevel } from "../tree/levels.js";
import type { View } from "../view.js";
import {
  type Checked,
  checkMemories,
  checkSummaries,
  type Finding,
  findingOf,
  movedSummaries,
  pastSources,
} from "./findings.js";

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
      if (!(error instanceof Refusal)) throw error;
      return { subject: file.name, problem: "It cannot be read.", remedy: error.message };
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
    const verdict = await this.checkRecords(view, onProgress).catch((error: unknown) => {
      throw asDiskRefusal(error);
    });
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
    const counts = { memories: count, sealed: 0, summaries: 0, findingCount: 0 };
    const verdict: Verdict = { ok: true, ...counts, findings: [] };
    if (fault) addFindings(verdict, [findingOf("The store", fault)]);
    const readable = fault?.stops === "everything" ? 0 : count;
    const check = (first: number, length: number): Checked => checkMemories(view, first, length);
    for await (const checked of this.inChunks(files.log, files.seals, readable, check)) {
      addFindings(verdict, checked.findings);
      verdict.sealed += checked.count;
      onProgress?.(verdict.sealed, count);
    }
    for (const size of files.levelsOnDisk()) await this.checkLevel(view, size, verdict);
    return verdict;
  }

  private async checkLevel(view: View, size: number, verdict: Verdict): Promise<void> {
    const { files, fault } = view;
    const level = files.level(size);
    const sources = size === 2 ? files.log : files.level(size / 2);
    // Sources are counted on both sides, so that a write in between is not taken for damage.
    const [before, state, after] = [sources.stat(), level.stat(), sources.stat()];
    const shift = examineLevel(level, state).fault;
    if (shift) {
      return addFindings(verdict, shift.file === fault?.file ? [] : [findingOf(level.name, shift)]);
    }
    const allowed = Math.floor(Math.max(before.count, after.count) / 2);
    if (state.count > allowed && fault?.kind !== "misaligned") {
      addFindings(verdict, [pastSources(size, allowed)]);
    }
    let differsFromSeals = false;
    const check = (first: number, length: number): Checked =>
      checkSummaries(view, size, first, length);
    for await (const checked of this.inChunks(level, files.treeSeals(size), state.count, check)) {
      addFindings(verdict, checked.findings);
      verdict.summaries += checked.count;
      if (checked.differsFromSeals) differsFromSeals = true;
    }
    if (differsFromSeals && !fault) addFindings(verdict, movedSummaries(view, size));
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
