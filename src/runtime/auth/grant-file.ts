import { randomBytes } from "node:crypto";
import type { Grant, StoredGrants } from "../../../schema/grants.js";
import { OAUTH_LIMITS } from "../../../schema/oauth.js";
import { jsonFiles } from "../../../schema/side-files.js";
import { SideFile } from "../disk/side-file.js";
import { Refusal } from "../errors.js";
import { isLive } from "./rotation.js";
import { hashOf } from "./tokens.js";

const NONE: StoredGrants = { grants: [], revoked: [], revokedListedSince: 0 };
const FULL = `There are already ${OAUTH_LIMITS.grants} approvals. End some with \`apocrypha clients revoke <id>\`.`;

function hashesOf(grant: Grant): string[] {
  if (grant.kind !== "oauth") return [grant.hash];
  return [grant, ...grant.access, ...grant.refresh].map(({ hash }) => hash).concat(grant.spent);
}

/** What every new grant starts with. Only the secret's hash is kept. */
export function newGrant(secret: string): Pick<Grant, "id" | "approvedAt" | "hash"> {
  return { id: randomBytes(6).toString("hex"), approvedAt: Date.now(), hash: hashOf(secret) };
}

/** The grants on disk. Every method throws a Refusal if the file is damaged. */
export class GrantFile {
  private readonly file: SideFile<StoredGrants>;
  private index?: { of: Grant[]; byHash: Map<string, Grant> };

  constructor(memoryDir: string) {
    this.file = new SideFile(memoryDir, jsonFiles.grants);
  }

  /** Oldest first, expired ones included. */
  current(): Grant[] {
    return (this.file.read() ?? NONE).grants;
  }

  /** The grant that a code or token belongs to. It takes no lock: a guess costs a hash and a stat. */
  find(secret: string): Grant | undefined {
    const grants = this.current();
    if (this.index?.of !== grants) {
      const pairs = grants.flatMap((grant) =>
        hashesOf(grant).map((hash) => [hash, grant] as const),
      );
      this.index = { of: grants, byHash: new Map(pairs) };
    }
    return this.index.byHash.get(hashOf(secret));
  }

  /** An expired grant is dropped only to make room, since the clock may be wrong. */
  add(grant: Grant): Promise<void> {
    return this.file.change((stored = NONE) => {
      const isFull = stored.grants.length >= OAUTH_LIMITS.grants;
      const dropped = isFull && stored.grants.find((one) => !isLive(one));
      if (isFull && !dropped) throw new Refusal(FULL, "clients");
      return { ...stored, grants: [...stored.grants.filter((one) => one !== dropped), grant] };
    });
  }

  /**
   * `change` alters the stored copy of `known`, or answers "revoke". If it throws, nothing is saved.
   * Gives its answer, or undefined if the grant has been revoked meanwhile.
   */
  async edit<Known extends Grant, Result>(
    known: Known,
    change: (grant: Known) => Result | "revoke",
  ): Promise<Result | "revoke" | undefined> {
    let result: Result | "revoke" | undefined;
    await this.file.change((stored = NONE) => {
      const grant = stored.grants.find((one): one is Known => one.hash === known.hash);
      result = grant && change(grant);
      if (result !== "revoke") return stored;
      const grants = stored.grants.filter((one) => one !== grant);
      return { ...stored, grants, revoked: [...stored.revoked, known.hash] };
    });
    return result;
  }
}
