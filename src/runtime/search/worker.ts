// The thread that holds the index. It answers each job, in the order given.
import { parentPort, workerData } from "node:worker_threads";
import { answerer, type Job, type Setup } from "./answerer.js";

const answer = answerer(workerData as Setup);
parentPort?.on("message", (job: Job) => parentPort?.postMessage(answer(job)));
