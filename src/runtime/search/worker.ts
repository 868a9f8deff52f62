// The thread that holds the index. It answers each job, in the order given.
import { parentPort, workerData } from "node:worker_threads";
import { StoreFiles } from "../memory/files.js";
import { currentFirst } from "./current-first.js";
import { Follower, type Position } from "./follower.js";
import { type Query, rank } from "./rank.js";
import { wordsOf } from "./words.js";

export interface Setup {
  dir: string;
  covered: number;
}

export type Task =
  | { kind: "search"; query: Query; limit: number }
  | { kind: "resemble"; text: string }
  | { kind: "catchUp" };

export interface Answer {
  ids: number[];
  /** The oldest memory that the index covers. */
  first: number;
}

const { dir, covered } = workerData as Setup;
const follower = new Follower(new StoreFiles(dir).log, covered);

function answer(job: Task & Position): Answer {
  const corpus = follower.catchUp(job);
  const { first, marks, lookalikes } = corpus;
  switch (job.kind) {
    case "search":
      return { first, ids: currentFirst(rank(corpus, job.query), marks, job.limit) };
    case "resemble":
      return { first, ids: lookalikes.find(wordsOf(job.text)) };
    case "catchUp":
      return { first, ids: [] };
  }
}

parentPort?.on("message", (job: Task & Position) => parentPort?.postMessage(answer(job)));
