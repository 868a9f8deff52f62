// The work of the search thread, kept apart from it so that tests can run it directly.
import { LogReader } from "../store/log/log-reader.js";
import type { Capacity } from "./index/corpus.js";
import { Follower, type Position } from "./index/follower.js";
import { outdatedBy, repeating } from "./lookalikes.js";
import { type Ranking, rank } from "./rank.js";
import type { Query } from "./query.js";

export interface Setup {
  dir: string;
  capacity: Capacity;
}

export type Task =
  | { kind: "search"; query: Query }
  | { kind: "resembling" | "repeating"; text: string }
  | { kind: "catchUp" };

export type Job = Task & { position: Position; today: string };

export interface Answer extends Ranking {
  /** The oldest memory that the index covers. */
  first: number;
}

export function answerer({ dir, capacity }: Setup): (job: Job) => Answer {
  const log = new LogReader(dir);
  const follower = new Follower(log, capacity);
  const wordsAt = (id: number): string => log.entries(id, 1)[0]?.words ?? "";
  return (job) => {
    const corpus = follower.catchUp(job.position);
    const nothing = { first: corpus.first, ids: [], complete: [] };
    switch (job.kind) {
      case "search":
        return { ...nothing, ...rank(corpus, job.query, job.today) };
      case "resembling":
        return { ...nothing, ids: outdatedBy(corpus, job.text, job.today, wordsAt) };
      case "repeating":
        return { ...nothing, ids: repeating(corpus, job.text) };
      case "catchUp":
        return nothing;
    }
  };
}
