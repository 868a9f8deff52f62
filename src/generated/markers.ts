// Generated from schema/markers.ts by `npm run generate`. Do not edit.
import {
  flag,
  ids,
  day,
  matching,
  type MarkerCodec,
  markerCodecOf,
} from "../runtime/marker-wire.js";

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
  /** The day on which it happened or takes effect. */
  from: string | undefined;
  /** How often its `until` comes round again. */
  every: string | undefined;
  /** What it is about, which decides the clients that may see it. */
  topic: string | undefined;
  /** It happened and is over. */
  past: boolean;
  /** Beside `labels`, it takes `past` off. */
  notpast: boolean;
  /** The earlier memories that get this record's topic, or its `past`. */
  labels: number[];
}

export const markerCodec: MarkerCodec<Markers> = markerCodecOf<Markers>({
  pin: flag,
  replaces: ids,
  until: day,
  withdraws: ids,
  restores: ids,
  from: day,
  every: matching(/^ (?:week|month|quarter|year|[1-9]\d{0,2} (?:weeks|months|years))$/),
  topic: matching(/^ (?:housing|money|work|health|family|legal|none)$/),
  past: flag,
  notpast: flag,
  labels: ids,
});
