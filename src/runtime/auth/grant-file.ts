import fs from "node:fs";
import { join } from "node:path";
import { FILES } from "../../../schema/files.js";
import { type Grant, storedGrants } from "../../../schema/grants.js";
import { readJsonFile, writeJsonFile } from "../disk/json-file.js";
import { Lock } from "../disk/lock.js";
import { asDiskRefusal, Refusal } from "../errors.js";
import { isLive } from "./rotation.js";

const REMEDY =
  "Restore it, or delete it and approve each client again. No memory is affected, and the static token still works.";

interface Snapshot {
  grants: Grant[];
  byHash: Map<string, Grant>;
}

function indexed(grants: Grant[]): Snapshot {
  const byHash = new Map<string, Grant>();
  for (const grant of grants) {
    for (const { hash } of [grant.code, ...grant.access, ...grant.refresh]) byHash.set(hash, grant);
    for (const hash of grant.spent) byHash.set(hash, grant);
  }
  return { grants, byHash };
}

/** The grants on disk, which several processes share. Reading an unchanged file costs one stat. */
export class GrantFile {
  private readonly path: string;
  /** Not the memory's lock, so that signing in and notes never wait for each other. */
  private readonly lock: Lock;
  private cached?: { stamp: string; content: Snapshot | Refusal };

  constructor(memoryDir: string) {
    this.path = join(memoryDir, FILES.grants);
    this.lock = new Lock(join(memoryDir, `.${FILES.grants}.lock`));
  }

  /** For reading only. Throws a Refusal if the file is damaged. */
  current(): Snapshot {
    try {
      const stat = fs.statSync(this.path, { throwIfNoEntry: false });
      const stamp = `${stat?.ino} ${stat?.size} ${stat?.mtimeMs} ${stat?.ctimeMs}`;
      if (this.cached?.stamp !== stamp) this.cached = { stamp, content: this.load() };
      if (this.cached.content instanceof Refusal) throw this.cached.content;
      return this.cached.content;
    } catch (error) {
      throw asDiskRefusal(error);
    }
  }

  /** `edit` changes the live grants in place. If it throws, nothing is saved. */
  async change<Result>(edit: (grants: Grant[]) => Result): Promise<Result> {
    try {
      return await this.lock.hold(async () => {
        const grants = this.read().filter(isLive);
        const result = edit(grants);
        await writeJsonFile(this.path, { version: 1, grants: grants.filter(isLive) });
        this.cached = undefined;
        return result;
      });
    } catch (error) {
      throw asDiskRefusal(error);
    }
  }

  private read(): Grant[] {
    return readJsonFile(this.path, storedGrants, REMEDY)?.grants ?? [];
  }

  /** Damage is remembered too, so that requests cannot make us parse it again and again. */
  private load(): Snapshot | Refusal {
    try {
      return indexed(this.read());
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    }
  }
}
