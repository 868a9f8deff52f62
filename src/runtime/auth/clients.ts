import { WRITERS } from "../../../schema/files.js";
import type { Grant, Written } from "../../../schema/grants.js";
import { Refusal } from "../errors.js";
import { Activity } from "./activity.js";
import { clientOf } from "./client-id.js";
import { GrantFile, newGrant } from "./grant-file.js";
import { isLive, opens } from "./rotation.js";
import { newSecret } from "./tokens.js";

export const STATIC_CLIENT = { id: "static", name: WRITERS.staticToken, isReadOnly: false };

/** Times are ISO 8601. Only an OAuth client has a client id, a redirect URI and a claimed name. */
export interface ConnectedClient {
  id: string;
  kind: "oauth" | "token" | "static";
  /** The owner's name for it, or else its own claim. */
  name: string;
  claimedName: string | null;
  readOnly: boolean;
  /** False while it was approved for another address than the server's. */
  canConnect: boolean;
  clientId: string | null;
  redirectUri: string | null;
  approvedAt: string | null;
  lastWokeAt: string | null;
  lastWroteAt: string | null;
  lastWritten: Written | null;
}

export class UnknownClient extends Refusal {}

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
      const { id, name, isReadOnly } = grant ?? STATIC_CLIENT;
      const { woke, wrote, written } = activity.get(id) ?? {};
      const oauth = grant?.kind === "oauth" ? grant : undefined;
      return {
        id,
        kind: grant?.kind ?? "static",
        name,
        claimedName: clientOf(oauth?.clientId ?? "")?.name ?? null,
        readOnly: isReadOnly,
        canConnect: !grant || opens(grant, this.resource),
        clientId: oauth?.clientId ?? null,
        redirectUri: oauth?.redirectUri ?? null,
        approvedAt: isoTime(grant?.approvedAt),
        lastWokeAt: isoTime(woke),
        lastWroteAt: isoTime(wrote),
        lastWritten: written ?? null,
      };
    });
  }

  /** Makes a named token, which cannot be shown again. */
  async add(name: string, isReadOnly: boolean): Promise<{ id: string; token: string }> {
    const token = newSecret("named");
    const grant = newGrant(token);
    await this.file.add({ kind: "token", ...grant, name, isReadOnly });
    return { id: grant.id, token };
  }

  revoke(id: string): Promise<string> {
    return this.edit(id, () => "revoke");
  }

  rename(id: string, name: string): Promise<string> {
    return this.edit(id, (grant) => Object.assign(grant, { name }));
  }

  setReadOnly(id: string, isReadOnly: boolean): Promise<string> {
    return this.edit(id, (grant) => Object.assign(grant, { isReadOnly }));
  }

  /** Gives the name that the client had. */
  private async edit(typedId: string, change: (grant: Grant) => Grant | "revoke"): Promise<string> {
    const id = typedId.trim().toLowerCase();
    if (id === STATIC_CLIENT.id) {
      throw new Refusal("To end the static token, set a new MCP_BEARER_TOKEN and restart.");
    }
    const known = this.file.current().find((grant) => grant.id === id);
    if (known && (await this.file.edit(known, change))) return known.name;
    throw new UnknownClient(
      "No connected client has that id. `apocrypha clients` lists them.",
      "clients",
    );
  }
}
