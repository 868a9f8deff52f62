import fs from "node:fs";
import { join } from "node:path";
import { FILES } from "../../../schema/files.js";
import { type ClientActivity, storedActivity } from "../../../schema/grants.js";
import { OAUTH_LIMITS } from "../../../schema/oauth.js";
import { FILE_MODE } from "../disk/durable.js";
import { readJsonFile } from "../disk/json-file.js";

/**
 * When each client last woke and wrote, to the minute. It is only a hint to the owner, so it is
 * neither locked nor synced, starts afresh if damaged, and never fails a call.
 */
export class Activity {
  private readonly path: string;
  private readonly savedAt = new Map<string, number>();

  constructor(memoryDir: string) {
    this.path = join(memoryDir, FILES.activity);
  }

  all(): ClientActivity[] {
    try {
      return readJsonFile(this.path, storedActivity, "")?.clients ?? [];
    } catch {
      return [];
    }
  }

  record(id: string, deed: "woke" | "wrote"): void {
    const now = Date.now();
    const key = `${id} ${deed}`;
    if (now - (this.savedAt.get(key) ?? 0) < OAUTH_LIMITS.activitySeconds * 1000) return;
    this.savedAt.set(key, now);
    const all = this.all();
    const entry = { ...all.find((client) => client.id === id), id, [deed]: now };
    const clients = [entry, ...all.filter((client) => client.id !== id)];
    const draft = `${this.path}.${process.pid}.tmp`;
    try {
      const text = JSON.stringify({ version: 1, clients: clients.slice(0, OAUTH_LIMITS.grants) });
      fs.writeFileSync(draft, `${text}\n`, { mode: FILE_MODE });
      fs.renameSync(draft, this.path);
    } catch {
      fs.rm(draft, () => undefined);
    }
  }
}
