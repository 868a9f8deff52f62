import { setTimeout } from "node:timers/promises";
import { LIMITS } from "../../../schema/limits.js";
import { SEARCH_LIMITS } from "../../../schema/search.js";
import { asDiskRefusal, Refusal } from "../errors.js";
import type { View } from "../store/view.js";
import type { Answer, Setup, Task } from "./answerer.js";
import { allHits, bestHits, type Found, isFindable } from "./hits.js";
import type { Capacity } from "./index/corpus.js";
import type { Position } from "./index/follower.js";
import type { Query } from "./query.js";
import { Thread } from "./thread.js";

export type Runner = Pick<Thread, "isDead" | "run" | "stop">;

/** Puts questions to the index, which lives on another thread and reads new memories before each answer. */
export class SearchIndex {
  private thread?: Runner;
  /** How far the thread had got at its last answer. */
  private reached?: Position;
  private searches = 0;
  private isClosed = false;

  constructor(
    private readonly dir: string,
    private readonly capacity: Capacity = SEARCH_LIMITS.capacity,
    private readonly startThread: (setup: Setup) => Runner = (setup) => new Thread(setup),
  ) {}

  /** Builds the index in the background. A failure shows at the first search. */
  start(view: View): void {
    if (this.searches === 0) this.queue({ kind: "catchUp" }, view).catch(() => {});
  }

  /** The best matches. To show them, call this inside `store.readAround`. */
  async best(view: View, query: Query, limit: number): Promise<Found> {
    return bestHits(view, query, await this.queue({ kind: "search", query }, view), limit);
  }

  /** Likewise every match. */
  async all(view: View, query: Query): Promise<Found> {
    return allHits(view, query, await this.queue({ kind: "search", query }, view));
  }

  /** Current and replaced memories that say much of what the text says, best first. */
  async repeating(view: View, text: string): Promise<number[]> {
    const { ids } = await this.queue({ kind: "repeating", text }, view);
    return ids.filter((id) => isFindable(view, id));
  }

  /** Current memories that the text may outdate, best first; none if that means a long wait. */
  async resembling(view: View, text: string): Promise<number[]> {
    const { hintBacklog, hintMilliseconds } = SEARCH_LIMITS;
    if (view.count === 0 || this.searches > hintBacklog.searches) return [];
    if (this.unread(view) > hintBacklog.memories) {
      // A command that ends after one note would never see the index finished.
      if (this.thread) this.start(view);
      return [];
    }
    const answer = await Promise.race([
      this.run({ kind: "resembling", text }, view).catch(() => undefined),
      setTimeout(hintMilliseconds, undefined, { ref: false }),
    ]);
    // The index is being rebuilt, and later notes need not wait to find that out.
    if (!answer) this.reached = undefined;
    return answer?.ids.filter((id) => view.standings.isCurrent(id)) ?? [];
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.thread?.stop();
  }

  private async queue(task: Task, view: View): Promise<Answer> {
    if (this.searches >= LIMITS.waitingCalls) {
      throw new Refusal("Too many searches are waiting. Try again in a moment.");
    }
    this.searches++;
    try {
      // A job fails only when its thread dies, so the second try gets a new thread.
      return await this.run(task, view).catch(() => this.run(task, view));
    } catch (error) {
      throw asDiskRefusal(error);
    } finally {
      this.searches--;
    }
  }

  /** How many memories the thread must read before it can answer for this view. */
  private unread(view: View): number {
    const { reached, thread } = this;
    const isOnTrack = reached?.generation === view.generation && !thread?.isDead;
    return view.count - (isOnTrack ? reached.count : 0);
  }

  private async run(task: Task, view: View): Promise<Answer> {
    if (this.isClosed) throw new Refusal("The server is stopping. Try again in a moment.");
    if (!this.thread || this.thread.isDead) {
      this.thread = this.startThread({ dir: this.dir, capacity: this.capacity });
      this.reached = undefined;
    }
    const { count, generation, today } = view;
    const position = { count, generation, unreadable: view.standings.unreadable() };
    const answer = await this.thread.run({ ...task, position, today });
    this.reached = position;
    return answer;
  }
}
