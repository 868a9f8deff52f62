import type { Topic } from "../../schema/topics.js";

/**
 * Where a client has got to in a reply of several pages. A later page is asked for by its number
 * alone, which does not say whether the pages have moved.
 */
export interface Bookmark {
  /** What the log held, and the day, when it read the first page. */
  snapshot: number;
  day: string;
  /** For wake: which lines stood on which page. */
  layout?: string;
  /** For the list: where each page starts, by its number. */
  starts?: Map<number, { topic: Topic | "none"; id: number }>;
}
