import { join } from "node:path";
import { FILES } from "../../../schema/files.js";
import type { Topic } from "../../../schema/topics.js";
import { Lock } from "../disk/lock.js";
import { asDiskRefusal, DiskRefusal } from "../errors.js";
import { CurrentView } from "./current-view.js";
import { StoreFiles } from "./files.js";
import { powerCutMends } from "./power-cut.js";
import { needsSealing, Sealer } from "./sealer.js";
import { nextChore, Transaction } from "./transaction.js";
import type { View } from "./view.js";

/** All that is done under the store's lock. Long work goes in short turns, so notes get between. */
export class LockedWork {
  readonly files: StoreFiles;
  readonly current: CurrentView;
  readonly appendListeners = new Set<() => void>();
  /** The disk has failed under the lock, and no probe has found it working since. */
  hasDiskFailed = false;
  tidying?: Promise<View>;
  private readonly lock: Lock;
  private readonly sealer = new Sealer();
  private mending?: Promise<void>;
  private sealing?: Promise<void>;

  constructor(dir: string, today: () => string) {
    this.files = new StoreFiles(dir);
    this.current = new CurrentView(this.files, today);
    this.lock = new Lock(join(dir, FILES.lock));
  }

  async hold<Result>(
    work: (transaction: Transaction) => Promise<Result>,
    topics?: readonly Topic[],
  ): Promise<Result> {
    await this.mendPowerCut();
    try {
      // The first pass over a large log should not keep other processes waiting.
      await this.current.index.follow(() => undefined);
      return await this.lock.hold(async () =>
        work(new Transaction(await this.current.view(), this.current, this.onAppend, topics)),
      );
    } catch (error) {
      const refusal = asDiskRefusal(error);
      if (refusal instanceof DiskRefusal) this.hasDiskFailed = true;
      throw refusal;
    }
  }

  /** Runs once. If the disk refuses, what the cut left remains a finding until the next start. */
  mendPowerCut(): Promise<void> {
    const mend = async (): Promise<void> => {
      if (powerCutMends(this.files).length === 0) return;
      await this.lock.hold(async () => {
        for (const step of powerCutMends(this.files)) await step();
      });
    };
    return (this.mending ??= mend().catch(() => undefined));
  }

  /** Does every chore, and gives the view that needed no more. */
  tidy(): Promise<View> {
    this.tidying ??= this.tidyInTurns().finally(() => (this.tidying = undefined));
    return this.tidying;
  }

  /** Seals what other programs wrote. A failure only leaves it for the next read. */
  sealInBackground(view: View): void {
    if (this.sealing || !needsSealing(view)) return;
    const takeTurn = async ({ view }: Transaction): Promise<boolean> => {
      if (!needsSealing(view) || nextChore(view)) return false;
      await this.sealer.sealSome(view);
      return true;
    };
    this.sealing = (async () => {
      while (await this.hold(takeTurn).catch(() => false));
      this.sealing = undefined;
    })();
  }

  async finish(): Promise<void> {
    await this.tidying?.catch(() => undefined);
    await this.lock.idle();
    await this.sealing;
    this.sealer.stop();
  }

  private readonly onAppend = (before: View, records: Buffer, writer: string): void => {
    this.sealer.sealOwn(before, records, writer);
    for (const listener of this.appendListeners) listener();
  };

  private async tidyInTurns(): Promise<View> {
    for (;;) {
      const view = await this.hold(async (held) =>
        (await held.doChore()) ? undefined : held.view,
      );
      if (view) return view;
    }
  }
}
