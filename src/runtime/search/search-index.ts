import { LIMITS } from "../../../schema/limits.js";
import { SEARCH_LIMITS } from "../../../schema/search.js";
import { asDiskRefusal, Refusal } from "../errors.js";
import type { Store } from "../memory/store.js";
import { StaleView, type View } from "../memory/view.js";
import type { Query } from "./rank.js";
import { Thread } from "./thread.js";
import type { Answer, Task } from "./worker.js";

/** The door to the index, which lives on another thread and catches up before each answer. */
export class SearchIndex {
  private thread?: Thread;
  private searches = 0;
  private isKeptWarm = false;
  private isClosed = false;

  constructor(
    private readonly store: Store,
    private readonly covered: number = SEARCH_LIMITS.coveredMemories,
  ) {}

  /** Builds the index in the background. A failure shows at the first search. */
  start(): void {
    this.isKeptWarm = true;
    this.store
      .read((view) => view)
      .then((view) => this.run({ kind: "catchUp" }, view))
      .catch(() => {});
  }

  /** The best matches among the memories of `view`. */
  async search(view: View, query: Query, limit: number): Promise<Answer> {
    if (this.searches >= LIMITS.waitingCalls) {
      throw new Refusal("Too many searches are waiting. Try again in a moment.");
    }
    const task: Task = { kind: "search", query, limit };
    this.isKeptWarm = true;
    this.searches++;
    try {
      // A failure is the thread's death, so the second try gets a new one.
      return await this.run(task, view).catch(() => this.run(task, view));
    } catch (error) {
      throw asDiskRefusal(error);
    } finally {
      this.searches--;
    }
  }

  /** Every match, best first, handed to `show` with a view in which they all hold. */
  async matching<Result>(
    query: Query,
    show: (view: View, found: Answer) => Result,
  ): Promise<Result> {
    const before = await this.store.read((view) => view);
    const found = await this.search(before, query, before.count);
    return this.store.read((view) => {
      if (view.generation !== before.generation) throw new StaleView();
      return show(view, found);
    });
  }

  /** Current memories that closely resemble the text, best first; none if that means waiting. */
  resembling(view: View, text: string): Promise<number[]> {
    return this.lookUp(view, text).catch(() => []);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.thread?.stop();
  }

  private async lookUp(view: View, text: string): Promise<number[]> {
    const isSmall = view.count <= SEARCH_LIMITS.smallLogMemories;
    const isBusy = this.searches > (isSmall ? SEARCH_LIMITS.smallLogWaitingSearches : 0);
    if (view.count === 0 || isBusy) return [];
    if (isSmall) return this.lookUpWithin(SEARCH_LIMITS.smallLogWaitMilliseconds, view, text);
    if (this.isNear(view)) {
      return this.lookUpWithin(SEARCH_LIMITS.largeLogWaitMilliseconds, view, text);
    }
    // A command that ends after one note would never see the index finished.
    if (this.isKeptWarm && (this.thread?.isIdle ?? true)) {
      this.run({ kind: "catchUp" }, view).catch(() => {});
    }
    return [];
  }

  private isNear({ count, generation }: View): boolean {
    const reached = this.thread?.isDead ? undefined : this.thread?.reached;
    return (
      reached?.generation === generation && count - reached.count <= SEARCH_LIMITS.laggingMemories
    );
  }

  private lookUpWithin(milliseconds: number, view: View, text: string): Promise<number[]> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        // The index is being rebuilt, so later notes need not wait to find that out.
        if (this.thread) this.thread.reached = undefined;
        resolve([]);
      }, milliseconds);
      this.run({ kind: "resemble", text }, view)
        .finally(() => clearTimeout(timer))
        .then(({ ids }) => resolve(ids), reject);
    });
  }

  private async run(task: Task, view: View): Promise<Answer> {
    if (this.isClosed) throw new Refusal("The server is stopping. Try again in a moment.");
    if (!this.thread || this.thread.isDead) {
      this.thread = new Thread({ dir: this.store.dir, covered: this.covered });
    }
    return this.thread.run(task, view);
  }
}
