import { randomBytes } from "node:crypto";
import { WRITERS } from "../../../schema/files.js";
import type {
  Grant,
  Limits,
  OAuthGrant,
  StoredGrants,
  TokenGrant,
} from "../../../schema/grants.js";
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
  kind: "static",
  name: WRITERS.staticToken,
  isReadOnly: false,
  topics: null,
} as const;

export type ConnectedClient = ReturnType<Clients["list"]>[number];
/** A client that asks to be approved. */
export type Applicant = Pick<OAuthGrant, "clientId" | "name" | "document" | "redirectUri">;
type NewToken = Partial<Pick<TokenGrant, keyof Limits | "kind" | "lapsesIfUnused">>;
type NewGrant<Kind> = Omit<Kind, "id" | "approvedAt" | "hash">;
type Issued = { id: string; token: string };

const NONE: StoredGrants = { grants: [], revoked: [], revokedListedSince: 0 };
const FULL = `There are already ${OAUTH_LIMITS.grants} approvals. End some with \`apocrypha clients revoke <id>\`.`;

function indexByHash(grants: Grant[]): Map<string, Grant> {
  const index = new Map<string, Grant>();
  for (const grant of grants) {
    index.set(grant.hash, grant);
    if (grant.kind !== "oauth") continue;
    for (const { hash } of [...grant.access, ...grant.refresh]) index.set(hash, grant);
    for (const hash of grant.spent) index.set(hash, grant);
  }
  return index;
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
    private readonly resource: string,
  ) {
    this.file = new SideFile(memoryDir, jsonFiles.grants);
    this.activity = new Activity(memoryDir);
  }

  /** One for each grant, oldest first, then the static token. */
  // oxlint-disable-next-line typescript/explicit-function-return-type -- it defines ConnectedClient
  list() {
    const activity = this.activity.all();
    return [...this.grants().filter(isLive), undefined].map((grant) => {
      const { id, kind, name, isReadOnly, topics } = grant ?? STATIC_CLIENT;
      const { used, woke, wrote, written } = activity.get(id) ?? activity.get(sharedId(id)) ?? {};
      const oauth = grant?.kind === "oauth" ? grant : undefined;
      const claim = oauth && (oauth.document ?? clientOf(oauth.clientId));
      return {
        id,
        kind,
        /** The owner's name for it, or else its own claim. */
        name,
        claimedName: claim?.name ?? null,
        readOnly: isReadOnly,
        topics,
        /** Approved and not yet signed in, or a set-up's unused token. Either soon lapses. */
        isWaiting: grant?.kind === "oauth" ? !grant.isRedeemed : grant?.lapsesIfUnused === true,
        /** False while it was approved for another address than the server's. */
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

  /** Gives the code as its token. Call it only once the owner's key has been checked. */
  approve(client: Applicant, limits: Limits, challenge: string): Promise<Issued> {
    const approval = { ...client, ...limits, challenge, resource: this.resource };
    const unredeemed = { isRedeemed: false, access: [], refresh: [], spent: [] };
    return this.store(newSecret("code"), { kind: "oauth", ...approval, ...unredeemed });
  }

  /** Makes a named token or a calendar key, which cannot be shown again. */
  add(name: string, choices: NewToken = {}): Promise<Issued> {
    const { kind = "token", topics = null, lapsesIfUnused } = choices;
    const token = newSecret(kind === "token" ? "named" : kind);
    const isReadOnly = kind === "calendar" || choices.isReadOnly === true;
    return this.store(token, { kind, name, isReadOnly, topics, lapsesIfUnused });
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
    if (this.index?.of !== grants) this.index = { of: grants, byHash: indexByHash(grants) };
    const grant = this.index.byHash.get(hashOf(secret));
    return grant && isLive(grant) && opens(grant, this.resource) ? grant : undefined;
  }

  /** An expired grant is dropped only to make room: the clock may be wrong. */
  private async store(
    token: string,
    given: NewGrant<OAuthGrant> | NewGrant<TokenGrant>,
  ): Promise<Issued> {
    const id = randomBytes(6).toString("hex");
    const grant = { ...given, id, approvedAt: Date.now(), hash: hashOf(token) };
    await this.file.change((stored = NONE) => {
      const grants = [...stored.grants];
      if (grants.length >= OAUTH_LIMITS.grants) {
        const expired = grants.findIndex((one) => !isLive(one));
        if (expired < 0) throw new Refusal(FULL, "clients");
        grants.splice(expired, 1);
      }
      return { ...stored, grants: [...grants, grant] };
    });
    return { id, token };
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
