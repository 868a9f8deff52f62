import type { ClientActivity, Written } from "../../../schema/activity.js";
import { OAUTH_LIMITS } from "../../../schema/oauth.js";
import { jsonFiles } from "../../../schema/side-files.js";
import { SideFile } from "../disk/side-file.js";
import { Recent } from "../maps.js";

/**
 * When each client was last used, woke and wrote. It is only a hint to the owner, so it never delays or fails
 * a call, and a busy client's times are saved once a minute.
 */
export class Activity {
  private readonly file: SideFile<{ clients: ClientActivity[] }>;
  private readonly savedAt = new Map<string, number>();
  private readonly unsaved = new Map<string, ClientActivity>();
  private timer?: NodeJS.Timeout;

  constructor(memoryDir: string) {
    this.file = new SideFile(memoryDir, jsonFiles.activity);
  }

  /** By client id, the most recently active last. */
  all(stored = this.file.read()): Map<string, ClientActivity> {
    const all = new Recent<ClientActivity>(OAUTH_LIMITS.grants);
    for (const news of [...(stored?.clients ?? []), ...this.unsaved.values()]) {
      all.set(news.id, { ...all.get(news.id), ...news });
    }
    return all;
  }

  used(id: string): void {
    this.record("used", { id, used: Date.now() });
  }

  woke(id: string): void {
    this.record("woke", { id, woke: Date.now() });
  }

  wrote(id: string, written: Written): void {
    this.record("wrote", { id, wrote: Date.now(), written });
  }

  async save(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const taken = new Map(this.unsaved);
    if (taken.size === 0) return;
    try {
      await this.file.change((stored) => ({ clients: [...this.all(stored).values()] }));
      for (const [id, news] of taken) if (this.unsaved.get(id) === news) this.unsaved.delete(id);
    } catch {
      // What could not be saved stays in `unsaved` for the next time.
    }
  }

  private record(action: string, news: ClientActivity): void {
    this.unsaved.set(news.id, { ...this.unsaved.get(news.id), ...news });
    const key = `${news.id} ${action}`;
    const pause = OAUTH_LIMITS.activitySeconds * 1000;
    // The clock may have been set back.
    if (Math.abs(Date.now() - (this.savedAt.get(key) ?? 0)) < pause) {
      this.timer ??= setTimeout(() => void this.save(), pause).unref();
      return;
    }
    this.savedAt.set(key, Date.now());
    void this.save();
  }
}
