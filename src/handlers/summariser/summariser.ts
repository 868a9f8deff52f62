import { MODEL_LIMITS, type ModelState } from "../../../schema/model.js";
import { formatBlock } from "../../../schema/values.js";
import type { View } from "../../runtime/store/view.js";
import { complete } from "../../runtime/model/client.js";
import {
  afterFailure,
  isAhead,
  isCapped,
  readState,
  takeTurn,
  writeState,
} from "../../runtime/model/state.js";
import { unwrap } from "../../runtime/model/unwrap.js";
import type { Services } from "../../runtime/services.js";
import { checkSummary, saveSummaries } from "../operations/settle.js";
import { type Task, taskFor } from "../operations/tasks.js";
import { stillHandedOver } from "./charge.js";
import { type Answer, messagesFor } from "./prompt.js";
import { describeFailure } from "./status.js";

/** After "busy" another process has the turn; "held" is a failure, the cap or a block handed over. */
export type Step = "worked" | "finished" | "busy" | "held";

interface Attempt {
  task: Task;
  answers: Answer[];
}

interface Job {
  task: Task;
  state: ModelState;
}

/** Does compressions through the owner's model. It holds the store's lock only to save one. */
export class Summariser {
  saved = 0;
  /** By block size. A note can put a smaller block first while a good answer is on its way. */
  private readonly attempts = new Map<number, Attempt>();

  constructor(
    private readonly services: Services,
    private readonly signal?: AbortSignal,
  ) {}

  /**
   * At most one request or one save. Each step reads its task afresh, so a text that is withdrawn
   * is not sent again. With `insist`, it neither backs off nor leaves a block to the assistants.
   */
  async step({ insist = false } = {}): Promise<Step> {
    const { config, store } = this.services;
    const look = (): Promise<Job | Step> => store.read((view) => this.nextJob(view, insist));
    const seen = await look();
    if (typeof seen === "string") return seen;
    const step = await takeTurn(config, async () => {
      // Whoever had the turn may have done it.
      const job = await look();
      return typeof job === "string" ? job : this.work(job);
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
    const job = { task, state: { ...state, handedOver } };
    if (handedOver.length < waiting.length && !insist) return "held";
    if (this.goodAnswer(task)) return job;
    const isResting = isAhead(insist ? state.failure?.notBefore : state.failure?.retryAt);
    return isResting || isCapped(config, state) ? "held" : job;
  }

  private answersTo({ block, madeFrom }: Task): Answer[] {
    const attempt = this.attempts.get(block.size);
    const isSame = attempt?.task.block.start === block.start && attempt.task.madeFrom === madeFrom;
    return isSame ? attempt.answers : [];
  }

  private goodAnswer(task: Task): Answer | undefined {
    return this.answersTo(task).find(({ flaw }) => !flaw);
  }

  private async work(job: Job): Promise<Step> {
    const { task } = job;
    // An assistant is told how to rebuild a damaged half. The model would summarise the gap.
    if (task.halves.some(({ text }) => text === undefined)) return this.handOver(job);
    const step = this.goodAnswer(task) ? "worked" : await this.ask(job);
    const answer = this.goodAnswer(task);
    if (answer) await this.save(task, answer);
    return step;
  }

  private async ask({ task, state: before }: Job): Promise<Step> {
    const { config, log, today, ownSecrets } = this.services;
    const earlier = this.answersTo(task);
    // Counted first, so that a crash or a full disk cannot get round the cap.
    const counted = { ...before, requests: before.requests + 1 };
    await writeState(config, counted);
    const reply = await complete(config, messagesFor(task, today(), earlier.at(-1)), this.signal);
    if ("failure" in reply) {
      await writeState(config, afterFailure(counted, reply.failure));
      if (reply.failure.kind !== before.failure?.kind) {
        const { kind, message, remedy } = describeFailure(config, reply.failure);
        log.warn({ model: kind }, `${message} ${remedy}`);
      }
      return "held";
    }
    if (before.failure) log.info("The model answers again");
    const state = { ...counted, failure: undefined, lastAnswer: new Date().toISOString() };
    const text = unwrap(reply.text);
    const flaw = reply.isWhole ? checkSummary(text, ownSecrets()) : { kind: "unfinished" as const };
    const answers = [...earlier, { text, flaw }];
    if (flaw && answers.length >= MODEL_LIMITS.answersPerBlock) {
      return this.handOver({ task, state });
    }
    this.attempts.set(task.block.size, { task, answers });
    await writeState(config, state);
    return "worked";
  }

  private async save({ block, madeFrom }: Task, { text }: Answer): Promise<void> {
    const { saved, stopped } = await saveSummaries(this.services, [{ block, text, madeFrom }]);
    this.saved += saved.length;
    if (stopped?.problem.kind !== "outOfOrder") this.attempts.delete(block.size);
  }

  private async handOver({ task: { block, madeFrom }, state }: Job): Promise<Step> {
    const { config, log } = this.services;
    this.attempts.delete(block.size);
    await writeState(config, { ...state, handedOver: [...state.handedOver, { block, madeFrom }] });
    log.warn({ block: formatBlock(block) }, "The model left a block to the assistants");
    return "held";
  }
}
