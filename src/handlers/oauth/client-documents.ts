import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { get } from "node:https";
import { globalHttpsAgent as publicAddressesOnly } from "request-filtering-agent";
import { clientDocument, KNOWN_DOCUMENTS } from "../../../schema/client-documents.js";
import type { ClientDocument, Grant } from "../../../schema/grants.js";
import { OAUTH_LIMITS } from "../../../schema/oauth.js";
import { describeIssues } from "../../../schema/values.js";
import { Recent } from "../../runtime/maps.js";
import { parseWithoutNulls } from "../../runtime/auth/client-id.js";
import { invalidRequest, OAuthError } from "./refusals.js";

/** Any other failure may be an outage, or a bot filter's 403. */
const GONE = [404, 410];
const DOCUMENTS_KEPT = 100;
const UNREACHABLE =
  "This client's metadata document could not be fetched. It must be at a public address, with no redirect. Try again, or have the client register automatically.";

interface Fetched {
  document: ClientDocument;
  freshUntil: number;
}

/** In memory only, so that a stranger's request stores nothing. */
const fetched = new Recent<Fetched>(DOCUMENTS_KEPT);

function unusable(problem: string): OAuthError {
  return invalidRequest(`This client's metadata document cannot be used. ${problem}`);
}

function parse(url: string, body: Buffer): ClientDocument {
  const json = parseWithoutNulls(new TextDecoder().decode(body));
  if (json === undefined) throw unusable("It is not JSON.");
  const { data, error } = clientDocument.safeParse(json);
  if (error) throw unusable(describeIssues(error));
  if (data.client_id !== url) throw unusable("Its client_id is not its own address.");
  return { name: data.client_name, redirectUris: data.redirect_uris };
}

/** As its host asks, but long enough for one sign-in to need one fetch. */
function secondsToKeep({ headers }: IncomingMessage): number {
  const { documentKeptSeconds: least, documentKeptHours: most } = OAUTH_LIMITS;
  const asked = Number(/\bmax-age=(\d+)/i.exec(headers["cache-control"] ?? "")?.[1] ?? 0);
  return Math.min(Math.max(asked, least), most * 3_600);
}

/** Gives undefined during an outage. No redirect is followed. */
async function download(url: string): Promise<Fetched | undefined> {
  const { documentSeconds, documentBytes } = OAUTH_LIMITS;
  const request = get(url, {
    agent: publicAddressesOnly,
    headers: { accept: "application/json", "user-agent": "Apocrypha" },
    signal: AbortSignal.timeout(documentSeconds * 1000),
  });
  // A failure after the headers reaches the loop below too.
  request.on("error", () => undefined);
  try {
    const [response] = (await once(request, "response")) as [IncomingMessage];
    if (GONE.includes(response.statusCode ?? 0)) throw unusable("There is none at its address.");
    if (response.statusCode !== 200) return undefined;
    let body = Buffer.alloc(0);
    for await (const chunk of response) {
      body = Buffer.concat([body, chunk as Buffer]);
      if (body.length > documentBytes) throw unusable(`It is over ${documentBytes} bytes.`);
    }
    return { document: parse(url, body), freshUntil: Date.now() + secondsToKeep(response) * 1000 };
  } catch (error) {
    if (error instanceof OAuthError) throw error;
    // The cause is not told: a stranger could use it to learn which private names exist.
    return undefined;
  } finally {
    request.destroy();
  }
}

/** The built-in document, else a fresh one, else the copy in the client's latest grant. */
export async function documentAt(url: string, grants: Grant[]): Promise<ClientDocument> {
  const known = KNOWN_DOCUMENTS.find(({ id }) => id.test(url));
  if (known) {
    const redirectUris = known.redirectUris.map((uri) => url.replace(known.id, uri));
    return { name: known.name, redirectUris };
  }
  const kept = fetched.get(url);
  const fresh = kept && Date.now() < kept.freshUntil ? kept : await download(url);
  if (fresh) {
    fetched.set(url, fresh);
    return fresh.document;
  }
  const copy = grants
    .filter((grant) => grant.kind === "oauth")
    .findLast((grant) => grant.clientId === url && grant.document)?.document;
  if (copy) return copy;
  throw new OAuthError("temporarily_unavailable", UNREACHABLE);
}
