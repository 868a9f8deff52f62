import fs from "node:fs";
import { join } from "node:path";
import { FILES } from "../../../schema/files.js";
import { type ClientActivity, storedActivity, type Written } from "../../../schema/grants.js";
import { OAUTH_LIMITS } from "../../../schema/oauth.js";
import { FILE_MODE } from "../disk/durable.js";
import { readJsonFile } from "../disk/json-file.js";

/**
 * When each client last woke and wrote. It is only a hint to the owner, so it is neither locked nor
 * synced, starts afresh if damaged, and never fails a call. A busy client's is saved once a minute.
 */
export class Activity {
  private readonly path: string;
  private readonly savedAt = new Map<string, number>();
  private readonly unsaved = new Map<string, ClientActivity>();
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

  save(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.unsaved.size === 0) return;
    const clients = [...this.all().values()].slice(-OAUTH_LIMITS.grants);
    const draft = `${this.path}.${process.pid}.tmp`;
    try {
      fs.writeFileSync(draft, `${JSON.stringify({ version: 1, clients })}\n`, { mode: FILE_MODE });
      fs.renameSync(draft, this.path);
      this.unsaved.clear();
    } catch {
      fs.rm(draft, () => undefined);
    }
  }

  private record(deed: string, news: ClientActivity): void {
    this.unsaved.set(news.id, { ...this.unsaved.get(news.id), ...news });
    const key = `${news.id} ${deed}`;
    const pause = OAUTH_LIMITS.activitySeconds * 1000;
    // The clock may have been set back.
    if (Math.abs(Date.now() - (this.savedAt.get(key) ?? 0)) < pause) {
      this.timer ??= setTimeout(() => this.save(), pause).unref();
      return;
    }
    this.savedAt.set(key, Date.now());
    this.save();
  }

  private read(): ClientActivity[] {
    try {
      return readJsonFile(this.path, storedActivity, "")?.clients ?? [];
    } catch {
      return [];
    }
  }
}
