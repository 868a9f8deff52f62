import { MODEL_LIMITS, MODEL_TIMING, type ModelState } from "../../../schema/model.js";
import { formatBlock } from "../../../schema/values.js";
import type { View } from "../../runtime/store/view.js";
import { isAhead, withRetry } from "../../runtime/jobs/timing.js";
import { hasOwnNumber, isAboutSources } from "../../runtime/model/about-sources.js";
import { complete } from "../../runtime/model/client.js";
import { isCapped, readState, takeTurn, writeState } from "../../runtime/model/state.js";
import { unwrap } from "../../runtime/model/unwrap.js";
import type { Services } from "../../runtime/services.js";
import { checkSummary, saveSummaries } from "../operations/settle.js";
import { type Task, taskFor } from "../operations/tasks.js";
import { stillHandedOver } from "./who-compresses.js";
import { sourceLines } from "../task-words.js";
import { type AnswerFlaw, promptFor } from "./prompt.js";
import { describeFailure } from "./status.js";

/**
 * "busy": another process is using the model. "held": it cannot go on for now, because of a
 * failure, the daily cap or a block that was left to the assistants.
 */
export type Step = "worked" | "finished" | "busy" | "held";

interface StepOptions {
  /** Neither back off after a failure, nor skip a block that was left to the assistants. */
  insist?: boolean;
  signal?: AbortSignal;
}

interface Answer {
  text: string;
  /** Absent if it can be saved. */
  flaw?: AnswerFlaw;
}

interface Job {
  task: Task;
  state: ModelState;
  /** What the model has answered so far, from the task's present sources. */
  answers: Answer[];
}

/** Does compressions through the owner's model. It holds the store's lock only to save one. */
export class Summariser {
  saved = 0;
  /** By block size, since a note can put a smaller block first while an answer is on its way. */
  private readonly unsaved = new Map<number, Pick<Job, "task" | "answers">>();

  constructor(private readonly services: Services) {}

  /** At most one request and one save. The task is read afresh, so nothing withdrawn is sent. */
  async step({ insist = false, signal }: StepOptions): Promise<Step> {
    const { config, store } = this.services;
    const look = (): Promise<Job | Step> => store.read((view) => this.nextJob(view, insist));
    const seen = await look();
    if (typeof seen === "string") return seen;
    const step = await takeTurn(config, async () => {
      // Whoever had the turn may have done it.
      const job = await look();
      return typeof job === "string" ? job : this.work(job, signal);
    });
    return step ?? "busy";
  }

  private nextJob(view: View, insist: boolean): Job | Step {
    const { config, today } = this.services;
    if (view.fault) return "held";
    const block = view.firstPending();
    if (!block) return "finished";
    const task = taskFor(view, block);
    const state = readState(config, today());
    const waiting = stillHandedOver(view, state);
    const handedOver = waiting.filter((one) => formatBlock(one.block) !== formatBlock(block));
    if (handedOver.length < waiting.length && !insist) return "held";
    const earlier = this.unsaved.get(block.size);
    const isSame =
      earlier?.task.block.start === block.start && earlier.task.madeFrom === task.madeFrom;
    const job = { task, state: { ...state, handedOver }, answers: isSame ? earlier.answers : [] };
    if (job.answers.some(({ flaw }) => !flaw)) return job;
    const isResting = isAhead(insist ? state.failure?.notBefore : state.failure?.retryAt);
    return isResting || isCapped(config, state) ? "held" : job;
  }

  private async work(job: Job, signal?: AbortSignal): Promise<Step> {
    const { task } = job;
    // An assistant is told how to rebuild a damaged half. The model would summarise the gap.
    if (task.halves.some(({ text }) => text === undefined)) return this.handOver(job);
    const answer = job.answers.find(({ flaw }) => !flaw) ?? (await this.ask(job, signal));
    if (!answer) return "held";
    const { block, madeFrom } = task;
    if (!answer.flaw) {
      const draft = { block, text: answer.text, madeFrom };
      const { saved, stopped } = await saveSummaries(this.services, [draft]);
      this.saved += saved.length;
      if (!stopped || stopped.problem.kind === "sourcesChanged") {
        this.unsaved.delete(block.size);
        return "worked";
      }
      // Only the order can put off a good answer. Any other refusal would come again.
      if (stopped.problem.kind !== "outOfOrder") answer.flaw = { kind: "noSummary" };
    }
    const answers = [...job.answers.filter((one) => one !== answer), answer];
    this.unsaved.set(block.size, { task, answers });
    const isLast = answers.length >= MODEL_LIMITS.answersPerBlock;
    const cause = answer.flaw?.kind;
    return cause && (isLast || cause === "filtered") ? this.handOver(job, cause) : "worked";
  }

  /** Undefined if the request failed. Either way, `state` is brought up to date and stored. */
  private async ask(
    { task, state, answers }: Job,
    signal?: AbortSignal,
  ): Promise<Answer | undefined> {
    const { config, log, ownSecrets } = this.services;
    // Counted first, so that a crash or a full disk cannot get round the cap.
    state.requests++;
    await writeState(config, state);
    const sources = sourceLines(task).join("\n");
    const prompt = promptFor(task.block, sources, answers.at(-1)?.flaw);
    const reply = await complete(config, prompt, signal);
    if ("failure" in reply) {
      const { kind, message, remedy } = describeFailure(config, reply.failure);
      if (kind !== state.failure?.kind) log.warn({ job: "model", kind }, `${message} ${remedy}`);
      state.failure = withRetry(reply.failure, state.failure, MODEL_TIMING);
      await writeState(config, state);
      return undefined;
    }
    if (state.failure) log.info({ job: "model" }, "It works again");
    state.failure = undefined;
    state.lastAnswer = new Date().toISOString();
    await writeState(config, state);
    const text = unwrap(reply.text, sources);
    const flaw = reply.flaw ?? checkSummary(text, ownSecrets());
    if (flaw || !isAboutSources(text, sources))
      return { text, flaw: flaw ?? { kind: "noSummary" } };
    return hasOwnNumber(text, sources) ? { text, flaw: { kind: "ownNumber" } } : { text };
  }

  private async handOver({ task: { block, madeFrom }, state }: Job, cause?: string): Promise<Step> {
    const { config, log } = this.services;
    this.unsaved.delete(block.size);
    await writeState(config, {
      ...state,
      handedOver: [...state.handedOver, { block, madeFrom, cause }],
    });
    log.warn({ block: formatBlock(block), cause }, "The model left a block to the assistants");
    return "held";
  }
}
