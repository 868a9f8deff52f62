import { setTimeout as sleep } from "node:timers/promises";
import { MODEL_LIMITS, MODEL_TIMING, type ModelState } from "../../../schema/model.js";
import { formatBlock } from "../../../schema/values.js";
import { logChange } from "../../runtime/jobs/background-job.js";
import { isAhead, withRetry } from "../../runtime/jobs/timing.js";
import { hasOwnNumber, isAboutSources } from "../../runtime/model/about-sources.js";
import { complete } from "../../runtime/model/client.js";
import { isCapped, readState, takeTurn, writeState } from "../../runtime/model/state.js";
import { unwrap } from "../../runtime/model/unwrap.js";
import type { Services } from "../../runtime/services.js";
import { summaryLine } from "../../runtime/store/lines.js";
import type { View } from "../../runtime/store/view.js";
import { checkSummary, type SummaryDraft, saveSummaries } from "../operations/summaries.js";
import { type Task, taskFor } from "../operations/tasks.js";
import { sourceLines } from "../task-words.js";
import { type AnswerFlaw, promptFor } from "./prompt.js";
import { describeFailure, stillHandedOver } from "./status.js";

/**
 * "busy": another process is using the model. "held": it cannot go on for now, because of a
 * failure, the daily cap or a block that was left to the assistants.
 */
type Step = "worked" | "finished" | "busy" | "held";

interface Answer extends SummaryDraft {
  /** Absent if it can be saved. */
  flaw?: AnswerFlaw;
  /** How many answers the model has given from these sources, with this one. */
  tries: number;
}

interface Job {
  task: Task;
  state: ModelState;
  /** The last answer from the task's present sources. */
  last?: Answer;
}

/** The sources without markers and marks, whose words ("topic work", "not yet") could make a refusal. */
function factsOf({ memories, corrections, halves }: Task): string {
  const facts = [...memories, ...corrections].map(
    ({ id, day, markers, words }) => `${id} ${day} ${markers.until ?? ""} ${words}`,
  );
  const summaries = halves.map((half) => summaryLine({ ...half, isOutdated: false }, ""));
  return [...facts, ...summaries].join("\n");
}

/** Does compressions through the owner's model. It holds the store's lock only to save one. */
export class Summariser {
  saved = 0;
  /** A wake has waited in vain. The request may hang for minutes, so no other waits for it. */
  isOverdue = false;
  /** By block size, since a note can put a smaller block first while an answer is on its way. */
  private readonly unsaved = new Map<number, Answer>();

  constructor(
    private readonly services: Services,
    /** To insist is neither to back off, nor to skip a block that was left to the assistants. */
    private readonly options = { insist: false },
  ) {}

  /** Works for as long as it can, and tells why it stopped. */
  async run(signal: AbortSignal): Promise<Step> {
    for (;;) {
      signal.throwIfAborted();
      const step = await this.step(signal);
      if (step !== "busy") this.isOverdue = false;
      if (step !== "worked") return step;
    }
  }

  /** At most one request and one save. The task is read afresh, so nothing withdrawn is sent. */
  async step(signal?: AbortSignal): Promise<Step> {
    const { config, store } = this.services;
    const look = (): Promise<Job | Step> => store.read((view) => this.nextJob(view));
    const seen = await look();
    if (typeof seen === "string") return seen;
    const step = await takeTurn(config, async () => {
      // Whoever had the turn may have done it.
      const job = await look();
      return typeof job === "string" ? job : this.work(job, signal);
    });
    return step ?? "busy";
  }

  private nextJob(view: View): Job | Step {
    const { config, today } = this.services;
    const { insist } = this.options;
    if (view.fault) return "held";
    const block = view.firstPending();
    if (!block) return "finished";
    const task = taskFor(view, block);
    const state = readState(config, today());
    const waiting = stillHandedOver(view, state);
    state.handedOver = waiting.filter((one) => formatBlock(one.block) !== formatBlock(block));
    if (state.handedOver.length < waiting.length && !insist) return "held";
    const kept = this.unsaved.get(block.size);
    const isSame = kept?.block.start === block.start && kept.madeFrom === task.madeFrom;
    const last = isSame ? kept : undefined;
    const job = { task, state, last };
    if (last && !last.flaw) return job;
    const isResting = isAhead(insist ? state.failure?.notBefore : state.failure?.retryAt);
    return isResting || isCapped(config, state) ? "held" : job;
  }

  private async work(job: Job, signal?: AbortSignal): Promise<Step> {
    const { task, last } = job;
    // An assistant is told how to rebuild a damaged half. The model would summarise the gap.
    if (task.halves.some(({ text }) => text === undefined)) return this.handOver(job);
    const answer = last && !last.flaw ? last : await this.ask(job, signal);
    if (!answer) return "held";
    this.unsaved.set(task.block.size, answer);
    if (!answer.flaw) await this.save(answer);
    const cause = answer.flaw?.kind;
    const isLast = answer.tries >= MODEL_LIMITS.answersPerBlock || cause === "filtered";
    return cause && isLast ? this.handOver(job, cause) : "worked";
  }

  private async save(answer: Answer): Promise<void> {
    const { saved, problem } = await saveSummaries(this.services, [answer]);
    this.saved += saved.length;
    const refusal = problem?.kind;
    if (!refusal || refusal === "sourcesChanged") {
      this.unsaved.delete(answer.block.size);
    } else if (refusal !== "outOfOrder") {
      // Only the order can put off a good answer. Any other refusal would come again.
      answer.flaw = { kind: "noSummary" };
    }
  }

  /** Undefined if the request failed. Either way, `state` is brought up to date and stored. */
  private async ask({ task, state, last }: Job, signal?: AbortSignal): Promise<Answer | undefined> {
    const { config, log, ownSecrets } = this.services;
    const { block, madeFrom } = task;
    // Counted first, so that a crash or a full disk cannot get round the cap.
    state.requests++;
    await writeState(config, state);
    const sources = sourceLines(task).join("\n");
    const reply = await complete(config, promptFor(block, sources, last?.flaw), signal);
    const { failure } = reply;
    logChange(log, "model", state.failure?.kind, failure && describeFailure(config, failure));
    state.failure = failure && withRetry(failure, state.failure, MODEL_TIMING);
    if (!failure) state.lastAnswer = new Date().toISOString();
    await writeState(config, state);
    if (failure) return undefined;
    const text = unwrap(reply.text, sources);
    let flaw: Answer["flaw"] = reply.flaw ?? checkSummary(text, ownSecrets());
    if (!flaw && !isAboutSources(text, factsOf(task))) flaw = { kind: "noSummary" };
    if (!flaw && hasOwnNumber(text, sources)) flaw = { kind: "ownNumber" };
    return { block, text, madeFrom, flaw, tries: (last?.tries ?? 0) + 1 };
  }

  private async handOver({ task, state }: Job, cause?: string): Promise<Step> {
    const { config, log } = this.services;
    const { block, madeFrom } = task;
    this.unsaved.delete(block.size);
    state.handedOver.push({ block, madeFrom, cause });
    await writeState(config, state);
    log.warn({ block: formatBlock(block), cause }, "The model left a block to the assistants");
    return "held";
  }
}

/** How long until an API that is only busy may be asked again, if that is soon. */
function shortWait({ config, today }: Services): number | undefined {
  const state = readState(config, today());
  const { failure } = state;
  if (failure?.kind !== "rateLimited" && failure?.kind !== "serverError") return undefined;
  const wait = Math.max(0, Date.parse(failure.retryAt) - Date.now());
  return wait <= MODEL_TIMING.commandWait && !isCapped(config, state) ? wait : undefined;
}

/** Works until nothing is pending or the model cannot go on. Gives how many summaries it saved. */
export async function compressAll(
  services: Services,
  afterStep: () => Promise<void>,
): Promise<number> {
  const summariser = new Summariser(services, { insist: true });
  for (let retries = 0; ; await afterStep()) {
    const step = await summariser.step();
    if (step === "finished") break;
    if (step === "worked") retries = 0;
    else if (step === "busy") await sleep(MODEL_TIMING.watch);
    else {
      const wait = shortWait(services);
      if (wait === undefined || ++retries > MODEL_LIMITS.commandRetries) break;
      await sleep(wait);
    }
  }
  return summariser.saved;
}
