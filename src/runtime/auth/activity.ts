import { join } from "node:path";
import { FILES } from "../../../schema/files.js";
import { type ClientActivity, storedActivity, type Written } from "../../../schema/grants.js";
import { OAUTH_LIMITS } from "../../../schema/oauth.js";
import { readJsonFile, writeJsonFile } from "../disk/json-file.js";

/**
 * When each client last woke and wrote. It is only a hint to the owner, so it takes no lock, starts
 * afresh if damaged, and never delays or fails a call. A busy client's is saved once a minute.
 */
export class Activity {
  private readonly path: string;
  private readonly savedAt = new Map<string, number>();
  private readonly unsaved = new Map<string, ClientActivity>();
  private saving = Promise.resolve();
  private timer?: NodeJS.Timeout;

  constructor(memoryDir: string) {
    this.path = join(memoryDir, FILES.activity);
  }

  /** By client id, the most recently saved last. */
  all(): Map<string, ClientActivity> {
    const all = new Map(this.read().map((entry) => [entry.id, entry]));
    for (const [id, news] of this.unsaved) {
      const entry = { ...all.get(id), ...news };
      all.delete(id);
      all.set(id, entry);
    }
    return all;
  }

  woke(id: string): void {
    this.record("woke", { id, woke: Date.now() });
  }

  wrote(id: string, written: Written): void {
    this.record("wrote", { id, wrote: Date.now(), written });
  }

  /** One write at a time. It never rejects, and what it could not save waits for the next. */
  save(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.saving = this.saving.then(() => this.write()).catch(() => undefined);
    return this.saving;
  }

  private async write(): Promise<void> {
    const taken = new Map(this.unsaved);
    if (taken.size === 0) return;
    const clients = [...this.all().values()].slice(-OAUTH_LIMITS.grants);
    await writeJsonFile(this.path, { version: 1, clients });
    for (const [id, news] of taken) if (this.unsaved.get(id) === news) this.unsaved.delete(id);
  }

  private record(deed: string, news: ClientActivity): void {
    this.unsaved.set(news.id, { ...this.unsaved.get(news.id), ...news });
    const key = `${news.id} ${deed}`;
    const pause = OAUTH_LIMITS.activitySeconds * 1000;
    // The clock may have been set back.
    if (Math.abs(Date.now() - (this.savedAt.get(key) ?? 0)) < pause) {
      this.timer ??= setTimeout(() => void this.save(), pause).unref();
      return;
    }
    this.savedAt.set(key, Date.now());
    void this.save();
  }

  private read(): ClientActivity[] {
    try {
      return readJsonFile(this.path, storedActivity, "")?.clients ?? [];
    } catch {
      return [];
    }
  }
}
