// The one place that says what a memory's standing is: a function of the log and a day.
import type { Topic } from "../../../../schema/topics.js";
import type { Block } from "../../../../schema/values.js";
import { endOf, keyOf } from "../blocks.js";
import { type Dates, type Memory, NO_DATE, type Standing } from "../log/memory.js";
import { ascending, reach } from "./links.js";
import { fingerprintOf, type MarkerIndex } from "./marker-index.js";

/** From where the log is looked at. */
export interface Viewpoint {
  /** Later records are left out, but for their withdrawals and labels. */
  count: number;
  day: string;
  /** Also leave out what was noted after the day, unless its `from` is no later. */
  isLookingBack?: boolean;
  /** All other memories are hidden. */
  topics?: readonly Topic[];
}

/** Retries are looked for among this many of the newest memories. */
const RECENT_MEMORIES = 20_000;

export class Standings {
  private readonly newestInForce = new Map<number, number>();
  private unreadableIds?: Uint32Array;

  constructor(
    private readonly index: MarkerIndex,
    readonly viewpoint: Viewpoint,
  ) {}

  get withdrawn(): ReadonlySet<number> {
    const { ids } = this.index.withdrawals;
    return this.viewpoint.topics ? new Set(this.visible(ids)) : ids;
  }

  /** The id of the last record that changed which memories are withdrawn, or -1. */
  get withdrawalRevision(): number {
    return this.index.withdrawals.revision;
  }

  /** Likewise for a withdrawal or a label: either changes how earlier memories are shown. */
  get bookkeepingRevision(): number {
    return Math.max(this.withdrawalRevision, this.index.labelRevision);
  }

  withdrawnInside(block: Block): number[] {
    return this.visible(this.index.withdrawals.inside(block));
  }

  withdrawnChecksum(block: Block): number {
    return this.index.withdrawals.checksumOf(block);
  }

  standingOf(id: number): Standing {
    if (this.isHidden(id)) return "hidden";
    if (this.index.withdrawals.ids.has(id)) return "withdrawn";
    if (this.index.bookkeeping.has(id)) return "bookkeeping";
    if (this.index.noted[id] === NO_DATE) return "damaged";
    return this.isReplaced(id) ? "replaced" : "current";
  }

  isCurrent(id: number): boolean {
    return this.isIncluded(id) && this.standingOf(id) === "current";
  }

  isHidden(id: number): boolean {
    const { topics } = this.viewpoint;
    return topics !== undefined && !topics.includes(this.index.topics[id] as Topic);
  }

  visible(ids: Iterable<number>): number[] {
    return [...ids].filter((id) => !this.isHidden(id));
  }

  /** The withdrawn and the hidden: a thread that reads the log by itself must leave them out. */
  unreadable(): Uint32Array {
    const { count, topics } = this.viewpoint;
    const { withdrawals } = this.index;
    if (!topics) return withdrawals.between(0, count);
    this.unreadableIds ??= new Uint32Array(count)
      .map((_, id) => id)
      .filter((id) => this.isHidden(id) || withdrawals.ids.has(id));
    return this.unreadableIds;
  }

  topicOf(id: number): Topic | undefined {
    return this.isHidden(id) ? undefined : this.index.topics[id];
  }

  /** Looking back, a debt that was labelled past since is still owed. */
  isPast(id: number): boolean {
    const { past, pastChanges, noted } = this.index;
    const { day, isLookingBack } = this.viewpoint;
    const changes = (isLookingBack && pastChanges.get(id)) || [];
    const undone = changes.filter((record) => (noted[record] as string) > day);
    return undone.length % 2 === 0 ? past[id] === true : !past[id];
  }

  /** Its `from`, or else the date on which it was noted. */
  dayOf(id: number): string {
    return this.index.dates.get(id)?.from ?? this.index.noted[id] ?? NO_DATE;
  }

  datesOf(id: number): Dates {
    return (this.isCurrent(id) && this.index.dates.get(id)) || {};
  }

  hasBegun(id: number): boolean {
    return (this.index.dates.get(id)?.from ?? "") <= this.viewpoint.day;
  }

  /** The highest id that replaces this memory, directly or through others. */
  replacedBy(id: number): number | undefined {
    if (!this.isReplaced(id)) return undefined;
    const newest = this.findNewestInForce(id);
    return newest >= 0 ? newest : this.comingVersions(id).at(-1);
  }

  /** Of a current memory: the replacement that will begin first. */
  nextChange(id: number): Memory["changes"] {
    const changes = this.visible(this.comingVersions(id))
      .filter((later) => !this.isCancelled(later))
      .map((later) => ({ id: later, day: this.dayOf(later) }));
    return changes.sort((one, other) => one.day.localeCompare(other.day))[0];
  }

  /** Of a current memory: whether it had later versions, and all of them are withdrawn. */
  isCorrectionWithdrawn(id: number): boolean {
    const hadLater = this.index.links.later(id).some((later) => this.isIncluded(later));
    return hadLater && this.comingVersions(id).length === 0;
  }

  directlyReplaced(id: number): number[] {
    return this.visible(this.index.links.earlier(id));
  }

  directReplacers(id: number): number[] {
    return this.included(this.index.links.later(id));
  }

  /** Of the memory and its later versions, oldest first. Some may not have begun. */
  currentVersions(id: number): number[] {
    const versions = [id, ...this.index.links.allLater(id)];
    return versions.filter((version) => this.isCurrent(version)).sort(ascending);
  }

  /** The memory and its earlier and later versions, oldest first. */
  history(id: number): number[] {
    const { links } = this.index;
    const versions = new Set([...links.allEarlier(id), id, ...links.allLater(id)]);
    return this.included(versions).sort(ascending);
  }

  restatements(id: number): number[] {
    return this.visible(this.index.restatements(id));
  }

  /** Memories with more than one version in force. A fork inside another is part of that one. */
  forks(): { id: number; versions: number[] }[] {
    const { links } = this.index;
    const seen = new Set<number>();
    const unseen = (from: number): number[] => links.later(from).filter((id) => !seen.has(id));
    return links.branches().flatMap((id) => {
      const later = seen.has(id) || this.isHidden(id) ? [] : [...reach(id, unseen)];
      for (const one of later) seen.add(one);
      const versions = later.filter((one) => this.isCurrent(one) && this.hasBegun(one));
      return versions.length > 1 ? [{ id, versions: versions.sort(ascending) }] : [];
    });
  }

  /** Recent memories that may have just these words, newest first. */
  recentWithWords(words: string): number[] {
    const { fingerprints } = this.index;
    const fingerprint = fingerprintOf(words);
    const ids: number[] = [];
    const start = Math.max(0, this.viewpoint.count - RECENT_MEMORIES);
    for (let id = start; (id = fingerprints.indexOf(fingerprint, id)) >= 0; id++) ids.push(id);
    return this.included(ids).reverse();
  }

  /** Withdrawn memories that may have just these words. */
  withdrawnWithWords(words: string): number[] {
    const fingerprint = fingerprintOf(words);
    const { withdrawals, fingerprints } = this.index;
    const same = withdrawals.between(0, Infinity).filter((id) => fingerprints[id] === fingerprint);
    return this.visible(same);
  }

  /** Whether a memory after the block replaces one inside it. */
  isOutdated(block: Block): boolean {
    const sample = this.index.outdatedSample.get(keyOf(block));
    if (sample === undefined) return false;
    const isAfter = (id: number): boolean => id >= endOf(block);
    const isReplacedFromOutside = (id: number): boolean =>
      this.index.links.later(id).some(isAfter) &&
      this.someLater(id, (later) => isAfter(later) && this.ends(later, id));
    if (isReplacedFromOutside(sample)) return true;
    for (let id = block.start; !isAfter(id); id++) if (isReplacedFromOutside(id)) return true;
    return false;
  }

  /** The block's memories that replace one in its older half, directly or through others. */
  correctionsOfOlderHalf(block: Block): number[] {
    const found = new Set<number>();
    const reaches = (old: number): boolean =>
      found.has(old) || (old >= block.start && old < block.start + block.size / 2);
    for (let id = block.start; id < endOf(block); id++) {
      if (this.index.links.earlier(id).some(reaches)) found.add(id);
    }
    return [...found];
  }

  private isIncluded(id: number): boolean {
    const { count, day, isLookingBack } = this.viewpoint;
    if (id >= count) return false;
    return !isLookingBack || (this.index.noted[id] as string) <= day || this.dayOf(id) <= day;
  }

  private included(ids: Iterable<number>): number[] {
    return this.visible(ids).filter((id) => this.isIncluded(id));
  }

  /** A withdrawn correction replaces nothing. */
  private counts(id: number): boolean {
    return this.isIncluded(id) && !this.index.withdrawals.ids.has(id);
  }

  /** A memory that is replaced before its `from` never takes effect. */
  private cancels(later: number, id: number): boolean {
    return later > id && this.index.wasComing(id, later) && this.counts(later);
  }

  private isCancelled(id: number): boolean {
    return this.index.wasComing(id) && this.someLater(id, (later) => this.cancels(later, id), true);
  }

  private isInForce(id: number): boolean {
    return this.counts(id) && this.hasBegun(id) && !this.isCancelled(id);
  }

  private ends(later: number, id: number): boolean {
    return this.isInForce(later) || this.cancels(later, id);
  }

  private isReplaced(id: number): boolean {
    return this.someLater(id, (later) => this.ends(later, id));
  }

  /** Of a memory that nothing in force replaces, so the walk is short. Oldest first. */
  private comingVersions(id: number): number[] {
    if (this.index.links.later(id).length === 0) return [];
    return [...this.index.links.allLater(id)].filter((later) => this.counts(later)).sort(ascending);
  }

  /** With `nearestOnly`, the walk goes on only through withdrawn versions. */
  private someLater(id: number, test: (later: number) => boolean, nearestOnly = false): boolean {
    const { links } = this.index;
    const direct = links.later(id);
    if (direct.length === 0 || direct.some(test)) return direct.length > 0;
    const step = (from: number): readonly number[] =>
      nearestOnly && from !== id && this.counts(from) ? [] : links.later(from);
    for (const later of reach(id, step)) if (test(later)) return true;
    return false;
  }

  /** Of its later versions, or -1. Answers are kept, so that showing a chain walks it once. */
  private findNewestInForce(id: number): number {
    const known = this.newestInForce;
    // A stack, since recursion would overflow on a long chain.
    const stack = [id];
    for (let top = stack.at(-1); top !== undefined; top = stack.at(-1)) {
      const later = this.index.links.later(top);
      const open = later.filter((next) => !known.has(next));
      for (const next of open) stack.push(next);
      if (open.length > 0) continue;
      // A change that was noted early can replace a restatement with a higher id.
      const newest = later.reduce((best, next) => {
        const after = known.get(next) ?? -1;
        return Math.max(best, after < 0 && this.isInForce(next) ? next : after);
      }, -1);
      known.set(top, newest);
      stack.pop();
    }
    return known.get(id) ?? -1;
  }
}
