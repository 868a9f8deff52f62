// Generated from schema/markers.ts by `npm run generate`. Do not edit.
import { flag, ids, day, type MarkerCodec, markerCodecOf } from "../runtime/marker-wire.js";

export interface Markers {
  /** The head shows it for as long as it is current. */
  pin: boolean;
  /** The earlier memories that it corrects or outdates. */
  replaces: number[];
  /** The last day on which it holds, or the day of its deadline. */
  until: string | undefined;
  /** The earlier memories that are shown no more. */
  withdraws: number[];
  /** The withdrawn memories that are shown again. */
  restores: number[];
}

export const markerCodec: MarkerCodec<Markers> = markerCodecOf<Markers>({
  pin: flag,
  replaces: ids,
  until: day,
  withdraws: ids,
  restores: ids,
});
