import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import { SEARCH_LIMITS } from "../../../schema/search.js";
import type { Answer, Job, Setup } from "./answerer.js";

/** Under V8's defaults, garbage grows to several times the size of the index. */
const resourceLimits = {
  maxYoungGenerationSizeMb: 8,
  maxOldGenerationSizeMb: SEARCH_LIMITS.heapMegabytes,
};

/** The worker thread, until it dies. It keeps the process running only while a job is in hand. */
export class Thread {
  isDead = false;
  private readonly worker: Worker;
  private readonly waiting: { resolve(answer: Answer): void; reject(error: Error): void }[] = [];

  constructor(workerData: Setup) {
    this.worker = new Worker(createRequire(import.meta.url).resolve("#search-worker"), {
      workerData,
      resourceLimits,
    });
    this.worker.on("message", (answer: Answer) => {
      this.waiting.shift()?.resolve(answer);
      if (this.waiting.length === 0 && !this.isDead) this.worker.unref();
    });
    this.worker.on("error", (error) => this.die(error));
    this.worker.on("exit", () => this.die(new Error("The search thread stopped")));
  }

  run(job: Job): Promise<Answer> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ resolve, reject });
      this.worker.ref();
      this.worker.postMessage(job);
    });
  }

  async stop(): Promise<void> {
    // A late answer must not let the process end while this waits.
    this.isDead = true;
    await this.worker.terminate();
  }

  private die(error: Error): void {
    this.isDead = true;
    for (const job of this.waiting.splice(0)) job.reject(error);
  }
}
