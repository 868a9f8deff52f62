import fs from "node:fs";
import { join } from "node:path";
import { FILES } from "../../../schema/files.js";
import { type Grant, storedGrants, toStored } from "../../../schema/grants.js";
import { OAUTH_LIMITS } from "../../../schema/oauth.js";
import { readJsonFile, writeJsonFile } from "../disk/json-file.js";
import { Lock } from "../disk/lock.js";
import { asDiskRefusal, Refusal } from "../errors.js";
import { isSameAddress } from "./client-id.js";
import { isNamedToken } from "./named-token.js";
import { end, hasEnded, isLive } from "./rotation.js";

const REMEDY =
  "Restore it, or delete it and approve each client again. No memory is affected, and the static token still works.";
const FULL = `There are already ${OAUTH_LIMITS.grants} approvals. End some with \`apocrypha clients revoke <id>\`.`;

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

/** An approval holds for the address that it was given at. A named token follows the server. */
export function opens(grant: Grant, resource: string): boolean {
  return isNamedToken(grant) || isSameAddress(grant.resource, resource);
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

  /** `edit` changes the grants in place. If it throws, nothing is saved. */
  async change<Result>(edit: (grants: Grant[]) => Result): Promise<Result> {
    try {
      return await this.lock.hold(async () => {
        const grants = this.read();
        const result = edit(grants);
        await writeJsonFile(this.path, toStored(grants.filter((grant) => !hasEnded(grant))));
        this.cached = undefined;
        return result;
      });
    } catch (error) {
      throw asDiskRefusal(error);
    }
  }

  /** An expired grant is dropped only to make room, since the clock may be wrong. */
  add(grant: Grant): Promise<void> {
    return this.change((grants) => {
      if (grants.length >= OAUTH_LIMITS.grants) {
        const expired = grants.find((one) => !isLive(one));
        if (!expired) throw new Refusal(FULL);
        end(expired);
      }
      grants.push(grant);
    });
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
