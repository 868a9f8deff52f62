import { WRITERS } from "../../../schema/files.js";
import type { Grant } from "../../../schema/grants.js";
import { Refusal } from "../errors.js";
import { Activity } from "./activity.js";
import { GrantFile } from "./grant-file.js";
import { end, isLive } from "./rotation.js";

export const STATIC_CLIENT = { id: "static", name: WRITERS.staticToken };

/** Times are ISO 8601. The static token has no client id, redirect URI or approval. */
export interface ConnectedClient {
  id: string;
  /** The client's own claim. */
  name: string;
  clientId: string | null;
  redirectUri: string | null;
  approvedAt: string | null;
  lastWokeAt: string | null;
  lastWroteAt: string | null;
}

function isoTime(time: number | undefined): string | null {
  return time === undefined ? null : new Date(time).toISOString();
}

/** Who has access, for the owner to see and to end. */
export class Clients {
  readonly file: GrantFile;
  readonly activity: Activity;

  constructor(memoryDir: string) {
    this.file = new GrantFile(memoryDir);
    this.activity = new Activity(memoryDir);
  }

  /** Oldest first, then the static token. Throws a Refusal if the grants are damaged. */
  list(): ConnectedClient[] {
    const activity = new Map(this.activity.all().map((entry) => [entry.id, entry]));
    const describe = (
      { id, name }: typeof STATIC_CLIENT | Grant["client"],
      grant?: Grant,
    ): ConnectedClient => ({
      id,
      name,
      clientId: grant?.client.clientId ?? null,
      redirectUri: grant?.code.redirectUri ?? null,
      approvedAt: isoTime(grant?.approvedAt),
      lastWokeAt: isoTime(activity.get(id)?.woke),
      lastWroteAt: isoTime(activity.get(id)?.wrote),
    });
    const live = this.file.current().grants.filter(isLive);
    const newest = new Map(live.map((grant) => [grant.client.clientId, grant]));
    return [
      ...[...newest.values()].map((grant) => describe(grant.client, grant)),
      describe(STATIC_CLIENT),
    ];
  }

  /** Ends every grant of a client, named by its short id or its whole one, and gives its name. */
  async revoke(given: string): Promise<string> {
    const id = given.trim();
    if (id === STATIC_CLIENT.id) {
      throw new Refusal("To end the static token, set a new MCP_BEARER_TOKEN and restart.");
    }
    return this.file.change((grants) => {
      const own = grants.filter(
        ({ client }) => client.id === id.toLowerCase() || client.clientId === id,
      );
      if (!own[0]) throw new Refusal("No connected client has that id. See: apocrypha clients");
      own.forEach(end);
      return own[0].client.name;
    });
  }
}
