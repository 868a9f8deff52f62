import type { Marks } from "../memory/marks.js";

/** The part of a reply that one fact's old versions may take while other hits are waiting. */
const STALE_SHARE = 0.2;

/** Up to `limit` ids in the order of `ranked`, each replaced one just behind its current one. */
export function currentFirst(ranked: number[], marks: Marks, limit: number): number[] {
  const staleByCurrent = new Map<number, number[]>();
  const surplus: { id: number; stale: number[] }[] = [];
  let room = limit;
  for (const id of ranked) {
    if (room === 0) break;
    const current = marks.replacedBy(id) ?? id;
    const stale = staleByCurrent.get(current) ?? [];
    if (!staleByCurrent.has(current)) room--;
    staleByCurrent.set(current, stale);
    if (id === current || room === 0) continue;
    if (stale.length < limit * STALE_SHARE) {
      stale.push(id);
      room--;
    } else {
      surplus.push({ id, stale });
    }
  }
  for (const { id, stale } of surplus.slice(0, room)) stale.push(id);
  return [...staleByCurrent].flat(2);
}
