// What the log's markers say, gathered in id order. Nothing here depends on the date.
import { crc32 } from "node:zlib";
import { TOPICS, type Topic } from "../../../../schema/topics.js";
import { addTo } from "../../maps.js";
import { blockAround, endOf, keyOf } from "../blocks.js";
import { type Dates, type Entry, isBookkeeping, type Markers, NO_DATE } from "../log/memory.js";
import { Links, reach } from "./links.js";
import { Withdrawals } from "./withdrawals.js";

/** Equal for equal words. It has 31 bits, so that an array of them stays compact. */
export function fingerprintOf(words: string): number {
  return crc32(words) >> 1;
}

export class MarkerIndex {
  // One item for each id.
  readonly noted: string[] = [];
  readonly fingerprints: number[] = [];
  readonly topics: (Topic | undefined)[] = [];
  readonly past: boolean[] = [];

  readonly pins = new Set<number>();
  readonly dates = new Map<number, Dates>();
  readonly bookkeeping = new Set<number>();
  readonly links = new Links();
  readonly withdrawals = new Withdrawals();
  /** For a restatement, the date of the first memory with its words. */
  readonly firstNoted = new Map<number, string>();
  /** By `keyOf` a block: one of its memories that a memory after the block names in `replaces`. */
  readonly outdatedSample = new Map<number, number>();
  /** By the id of a record: the earlier memories whose topic or `past` it set. */
  readonly relabelled = new Map<number, number[]>();
  /** By the id of a memory: the labels that turned its `past` on or off. */
  readonly pastChanges = new Map<number, number[]>();
  /** The id of the last record in `relabelled`, or -1. */
  labelRevision = -1;
  lastNoted = "";

  /** Takes the log's next record, or undefined for a damaged one. */
  add(entry: Entry | undefined): void {
    const id = this.noted.length;
    const date = entry?.date ?? NO_DATE;
    const previous = this.noted.at(-1);
    // Neighbours share one string, which saves memory in a long log.
    this.noted.push(date === previous ? previous : date);
    this.fingerprints.push(entry ? fingerprintOf(entry.words) : id);
    this.topics.push(undefined);
    this.past.push(false);
    if (!entry) return;
    if (date > this.lastNoted) this.lastNoted = date;
    const { markers } = entry;
    for (const old of markers.replaces) if (old < id) this.link(old, id);
    if (isBookkeeping(markers)) this.addBookkeeping(id, markers);
    else this.addFact(id, markers);
  }

  /** Applying one record's markers twice changes nothing. */
  addBookkeeping(record: number, markers: Markers): void {
    const earlier = (ids: number[]): number[] => ids.filter((id) => id < record);
    this.bookkeeping.add(record);
    for (const id of earlier(markers.restores)) this.setWithdrawn(id, false, record);
    for (const id of earlier(markers.withdraws)) this.setWithdrawn(id, true, record);
    for (const id of earlier(markers.labels)) {
      if (markers.topic) this.setTopic(id, markers.topic, record);
      if (markers.past || markers.notpast) this.setPast(id, markers.past, record);
      this.noteRelabelled(id, record);
    }
  }

  /** The memory, and all that are linked to it by corrections that leave the words as they are. */
  restatements(id: number): number[] {
    return [id, ...reach(id, (from) => this.linkedWithSameWords(from))];
  }

  /** Whether the memory's `from` was still to come when `record` was noted. */
  wasComing(id: number, record = id): boolean {
    return (this.dates.get(id)?.from ?? "") > (this.noted[record] as string);
  }

  private addFact(id: number, { pin, from, until, every, topic, past }: Markers): void {
    if (pin) this.pins.add(id);
    if (from || until) this.dates.set(id, { from, until, every });
    this.past[id] = past;
    this.setTopic(id, topic, id);
    for (const old of this.linkedWithSameWords(id)) {
      const date = this.firstNoted.get(old) ?? (this.noted[old] as string);
      if (date <= (this.firstNoted.get(id) ?? date)) this.firstNoted.set(id, date);
      if (this.withdrawals.ids.has(old)) this.setWithdrawn(id, true, id);
      this.passOnComingChanges(old, id);
    }
  }

  private link(old: number, id: number): void {
    this.links.add(old, id);
    for (let size = 2; endOf(blockAround(old, size)) <= id; size *= 2) {
      this.outdatedSample.set(keyOf(blockAround(old, size)), old);
    }
  }

  /** Pinning a fee must not save it from the rise that was noted for next month. */
  private passOnComingChanges(old: number, restatement: number): void {
    for (const change of this.links.later(old)) {
      const versions = [change, ...this.links.allLater(change)];
      const live = versions.filter((id) => !this.withdrawals.ids.has(id));
      const isComing = live.length > 0 && live.every((id) => this.wasComing(id, restatement));
      if (isComing && !versions.includes(restatement)) this.links.add(restatement, change);
    }
  }

  private linkedWithSameWords(id: number): number[] {
    const linked = [...this.links.earlier(id), ...this.links.later(id)];
    return linked.filter((other) => this.fingerprints[other] === this.fingerprints[id]);
  }

  /** Restatements share one topic, or a client of the old topic could still read the words. */
  private setTopic(id: number, name: string | undefined, record: number): void {
    const topic = TOPICS.find((one) => one === name);
    this.topics[id] = topic;
    if (id === record && this.links.earlier(id).length === 0) return;
    const differing = (from: number): number[] =>
      this.linkedWithSameWords(from).filter((other) => this.topics[other] !== topic);
    for (const other of reach(id, differing)) {
      this.topics[other] = topic;
      this.noteRelabelled(other, record);
    }
  }

  private setPast(id: number, isPast: boolean, record: number): void {
    if (this.past[id] === isPast) return;
    this.past[id] = isPast;
    addTo(this.pastChanges, id, record);
  }

  private noteRelabelled(id: number, record: number): void {
    addTo(this.relabelled, record, id);
    this.labelRevision = record;
  }

  private setWithdrawn(named: number, isWithdrawn: boolean, record: number): void {
    for (const id of this.restatements(named)) {
      if (!this.bookkeeping.has(id)) this.withdrawals.set(id, isWithdrawn, record);
    }
  }
}
