import { WRITERS } from "../../../schema/files.js";
import type { ClientActivity, Grant, Written } from "../../../schema/grants.js";
import { Refusal } from "../errors.js";
import { Activity } from "./activity.js";
import { clientOf } from "./client-id.js";
import { GrantFile, opens } from "./grant-file.js";
import { isNamedToken, namedTokenGrant } from "./named-token.js";
import { end, isLive } from "./rotation.js";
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

/** Without a grant, the static token. */
function describe(activity: Map<string, ClientActivity>, grant?: Grant): ConnectedClient {
  const { id, name } = grant?.client ?? STATIC_CLIENT;
  const { woke, wrote, written } = activity.get(id) ?? {};
  const oauth = grant && !isNamedToken(grant) ? grant : undefined;
  return {
    id,
    kind: oauth ? "oauth" : grant ? "token" : "static",
    name,
    claimedName: clientOf(oauth?.client.clientId ?? "")?.name ?? null,
    readOnly: false,
    canConnect: true,
    clientId: oauth?.client.clientId ?? null,
    redirectUri: oauth?.code.redirectUri ?? null,
    approvedAt: isoTime(grant?.approvedAt),
    lastWokeAt: isoTime(woke),
    lastWroteAt: isoTime(wrote),
    lastWritten: written ?? null,
  };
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

  /** Oldest first, then the static token. Throws a Refusal if the grants are damaged. */
  list(): ConnectedClient[] {
    const activity = this.activity.all();
    const byClient = new Map<string, Grant[]>();
    for (const grant of this.file.current().grants.filter(isLive)) {
      byClient.set(grant.client.clientId, [...(byClient.get(grant.client.clientId) ?? []), grant]);
    }
    const clients = [...byClient.values()].map((grants) => {
      const usable = grants.filter((grant) => opens(grant, this.resource));
      const shown = usable.length > 0 ? usable : grants;
      // A client that was approved twice is shown with the most that it can do.
      const readOnly = shown.every(({ isReadOnly }) => isReadOnly);
      return { ...describe(activity, shown.at(-1)), readOnly, canConnect: usable.length > 0 };
    });
    return [...clients, describe(activity)];
  }

  /** Makes a named token, which cannot be shown again. */
  async add(name: string, isReadOnly: boolean): Promise<{ id: string; token: string }> {
    const token = newSecret("named");
    const grant = namedTokenGrant(token, name, { resource: this.resource, isReadOnly });
    await this.file.add(grant);
    return { id: grant.client.id, token };
  }

  revoke(id: string): Promise<string> {
    return this.edit(id, end);
  }

  rename(id: string, name: string): Promise<string> {
    return this.edit(id, (grant) => {
      grant.client.name = name;
    });
  }

  setReadOnly(id: string, isReadOnly: boolean): Promise<string> {
    return this.edit(id, (grant) => {
      grant.isReadOnly = isReadOnly;
    });
  }

  /** Changes every grant of a client, named by its short id or its whole one, and gives its name. */
  private async edit(given: string, change: (grant: Grant) => void): Promise<string> {
    const id = given.trim();
    if (id === STATIC_CLIENT.id) {
      throw new Refusal("To end the static token, set a new MCP_BEARER_TOKEN and restart.");
    }
    return this.file.change((grants) => {
      const own = grants.filter(
        ({ client }) => client.id === id.toLowerCase() || client.clientId === id,
      );
      if (!own[0]) {
        throw new UnknownClient("No connected client has that id. `apocrypha clients` lists them.");
      }
      own.forEach(change);
      return own[0].client.name;
    });
  }
}
