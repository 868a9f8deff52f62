import { WRITERS } from "../../../schema/files.js";
import type { Grant, Limits, TokenGrant } from "../../../schema/grants.js";
import type { Written } from "../../../schema/activity.js";
import { Refusal } from "../errors.js";
import { Activity } from "./activity.js";
import { clientOf } from "./client-id.js";
import { GrantFile, newGrant } from "./grant-file.js";
import { isLive, opens } from "./rotation.js";
import { newSecret } from "./tokens.js";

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

/** Sign-ins from version 1 of the grants may share an id, and are numbered after a hyphen. */
function sharedId(id: string): string {
  return id.replace(/-\d+$/, "");
}

function isoTime(time: number | undefined): string | null {
  return time === undefined ? null : new Date(time).toISOString();
}

/** Who has access to one resource, for the owner to see and to change. */
export class Clients {
  readonly file: GrantFile;
  readonly activity: Activity;

  constructor(
    memoryDir: string,
    private readonly resource: string,
  ) {
    this.file = new GrantFile(memoryDir);
    this.activity = new Activity(memoryDir);
  }

  /** One for each grant, oldest first, then the static token. */
  list(): ConnectedClient[] {
    const activity = this.activity.all();
    return [...this.file.current().filter(isLive), undefined].map((grant) => {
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
    const grant = { kind, ...newGrant(token), name, isReadOnly, topics, lapsesIfUnused };
    await this.file.add(grant);
    return { id: grant.id, token };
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
    const grants = this.file.current().filter(isMeant);
    for (const grant of grants) await this.file.edit(grant, () => "revoke");
    if (grants[0]) return grants[0].name;
    throw new Refusal(
      "No connected client has that id. `apocrypha clients` lists them.",
      "clients",
    );
  }

  /** A client that has been revoked meanwhile stays so. */
  async change(id: string, changes: Partial<Pick<Grant, "name" | keyof Limits>>): Promise<void> {
    const known = this.file.current().find((grant) => grant.id === id);
    if (known) await this.file.edit(known, (grant) => Object.assign(grant, changes));
  }
}
