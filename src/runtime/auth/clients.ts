import { randomBytes } from "node:crypto";
import { WRITERS } from "../../../schema/files.js";
import type {
  Grant,
  Limits,
  OAuthGrant,
  StoredGrants,
  TokenGrant,
} from "../../../schema/grants.js";
import type { Written } from "../../../schema/activity.js";
import { OAUTH_LIMITS } from "../../../schema/oauth.js";
import { jsonFiles } from "../../../schema/side-files.js";
import { SideFile } from "../disk/side-file.js";
import { Refusal } from "../errors.js";
import { Activity } from "./activity.js";
import { clientOf } from "./client-id.js";
import { isLive, opens } from "./rotation.js";
import { hashOf, newSecret } from "./tokens.js";

export const STATIC_CLIENT = {
  id: "static",
  name: WRITERS.staticToken,
  isReadOnly: false,
  topics: null,
};

/** Times are ISO 8601. Only an OAuth client has a client id, a redirect URI and a claimed name. */
export interface ConnectedClient {
  id: string;
  kind: Grant["kind"] | "static";
  /** The owner's name for it, or else its own claim. */
  name: string;
  claimedName: string | null;
  readOnly: boolean;
  topics: Limits["topics"];
  /** Approved and not yet signed in, or a set-up's token that is not yet used. Either soon lapses. */
  isWaiting: boolean;
  /** False while it was approved for another address than the server's. */
  canConnect: boolean;
  clientId: string | null;
  redirectUri: string | null;
  approvedAt: string | null;
  lastUsedAt: string | null;
  lastWokeAt: string | null;
  lastWroteAt: string | null;
  lastWritten: Written | null;
}

type NewToken = Partial<Pick<TokenGrant, keyof Limits | "kind" | "lapsesIfUnused">>;

type NewGrant<Kind> = Omit<Kind, "id" | "approvedAt" | "hash">;

const NONE: StoredGrants = { grants: [], revoked: [], revokedListedSince: 0 };
const FULL = `There are already ${OAUTH_LIMITS.grants} approvals. End some with \`apocrypha clients revoke <id>\`.`;

function hashesOf(grant: Grant): string[] {
  if (grant.kind !== "oauth") return [grant.hash];
  return [grant, ...grant.access, ...grant.refresh].map(({ hash }) => hash).concat(grant.spent);
}

/** Sign-ins from version 1 of the grants may share an id, and are numbered after a hyphen. */
function sharedId(id: string): string {
  return id.replace(/-\d+$/, "");
}

function isoTime(time: number | undefined): string | null {
  return time === undefined ? null : new Date(time).toISOString();
}

/** Who has access to one resource. Every method throws a Refusal if the grants file is damaged. */
export class Clients {
  readonly activity: Activity;
  private readonly file: SideFile<StoredGrants>;
  private index?: { of: Grant[]; byHash: Map<string, Grant> };

  constructor(
    memoryDir: string,
    readonly resource: string,
  ) {
    this.file = new SideFile(memoryDir, jsonFiles.grants);
    this.activity = new Activity(memoryDir);
  }

  /** One for each grant, oldest first, then the static token. */
  list(): ConnectedClient[] {
    const activity = this.activity.all();
    return [...this.grants().filter(isLive), undefined].map((grant) => {
      const { id, name, isReadOnly, topics } = grant ?? STATIC_CLIENT;
      const { used, woke, wrote, written } = activity.get(id) ?? activity.get(sharedId(id)) ?? {};
      const oauth = grant?.kind === "oauth" ? grant : undefined;
      return {
        id,
        kind: grant?.kind ?? "static",
        name,
        claimedName: (oauth?.document ?? clientOf(oauth?.clientId ?? ""))?.name ?? null,
        readOnly: isReadOnly,
        topics,
        isWaiting: grant?.kind === "oauth" ? !grant.isRedeemed : grant?.lapsesIfUnused === true,
        canConnect: !grant || opens(grant, this.resource),
        clientId: oauth?.clientId ?? null,
        redirectUri: oauth?.redirectUri ?? null,
        approvedAt: isoTime(grant?.approvedAt),
        lastUsedAt: isoTime(used),
        lastWokeAt: isoTime(woke),
        lastWroteAt: isoTime(wrote),
        lastWritten: written ?? null,
      };
    });
  }

  /** Makes a named token or a calendar key, which cannot be shown again. */
  async add(name: string, choices: NewToken = {}): Promise<{ id: string; token: string }> {
    const { kind = "token", topics = null, lapsesIfUnused } = choices;
    const token = newSecret(kind === "token" ? "named" : kind);
    const isReadOnly = kind === "calendar" || choices.isReadOnly === true;
    const id = await this.store(token, { kind, name, isReadOnly, topics, lapsesIfUnused });
    return { id, token };
  }

  /** Gives the client's name. An id that several sign-ins share ends them all. */
  async revoke(typedId: string): Promise<string> {
    const id = typedId.trim().toLowerCase();
    if (id === STATIC_CLIENT.id) {
      throw new Refusal("To end the static token, set a new MCP_BEARER_TOKEN and restart.");
    }
    const isMeant = (grant: Grant): boolean =>
      [grant.id, sharedId(grant.id)].includes(id) ||
      (grant.kind === "oauth" && grant.clientId === typedId.trim());
    const grants = this.grants().filter(isMeant);
    for (const grant of grants) await this.edit(grant, () => "revoke");
    if (grants[0]) return grants[0].name;
    throw new Refusal(
      "No connected client has that id. `apocrypha clients` lists them.",
      "clients",
    );
  }

  /** A client that has been revoked meanwhile stays so. */
  async change(id: string, changes: Partial<Pick<Grant, "name" | keyof Limits>>): Promise<void> {
    const known = this.grants().find((grant) => grant.id === id);
    if (known) await this.edit(known, (grant) => Object.assign(grant, changes));
  }

  /** Oldest first, expired ones included. */
  grants(): Grant[] {
    return (this.file.read() ?? NONE).grants;
  }

  /** The live grant that a secret belongs to, spent or not. It takes no lock: a guess costs a hash and a stat. */
  find(secret: string): Grant | undefined {
    const grants = this.grants();
    if (this.index?.of !== grants) {
      const pairs = grants.flatMap((grant) =>
        hashesOf(grant).map((hash) => [hash, grant] as const),
      );
      this.index = { of: grants, byHash: new Map(pairs) };
    }
    const grant = this.index.byHash.get(hashOf(secret));
    return grant && isLive(grant) && opens(grant, this.resource) ? grant : undefined;
  }

  /** Gives the new grant's id. An expired one is dropped only to make room: the clock may be wrong. */
  async store(secret: string, given: NewGrant<OAuthGrant> | NewGrant<TokenGrant>): Promise<string> {
    const id = randomBytes(6).toString("hex");
    const grant = { ...given, id, approvedAt: Date.now(), hash: hashOf(secret) };
    await this.file.change((stored = NONE) => {
      const isFull = stored.grants.length >= OAUTH_LIMITS.grants;
      const dropped = isFull && stored.grants.find((one) => !isLive(one));
      if (isFull && !dropped) throw new Refusal(FULL, "clients");
      return { ...stored, grants: [...stored.grants.filter((one) => one !== dropped), grant] };
    });
    return id;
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
