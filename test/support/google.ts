// A stand-in for Google on loopback: the consent page, the token endpoint and the Docs API.
import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { GoogleDoc } from "./google-doc.js";
import { ERRORS, GoogleError, tokenError } from "./google-errors.js";

export const CREDENTIALS = {
  GOOGLE_CLIENT_ID: "stand-in.apps.example",
  GOOGLE_CLIENT_SECRET: "client-secret-for-the-tests",
  GOOGLE_REFRESH_TOKEN: "refresh-token-for-the-tests",
};

export interface Call {
  kind: "consent" | "token" | "read" | "revision" | "write" | "create";
  at: number;
  query: URLSearchParams;
  // oxlint-disable-next-line typescript/no-explicit-any -- whatever the client sent
  body: any;
}

/** "lost" does the work and then drops the connection; "hang" never answers. */
export type Fault = GoogleError | "lost" | "hang" | { redirect: string };

function kindOf(method: string, { pathname, searchParams }: URL): Call["kind"] {
  if (pathname === "/auth") return "consent";
  if (pathname === "/token") return "token";
  if (method === "POST") return pathname.endsWith(":batchUpdate") ? "write" : "create";
  return searchParams.get("fields") === "revisionId" ? "revision" : "read";
}

export class GoogleStandIn {
  readonly doc = new GoogleDoc("doc-1", "Untitled document");
  readonly docs = new Map([[this.doc.id, this.doc]]);
  readonly accessTokens = new Set<string>();
  calls: Call[] = [];
  /** Runs before each call is answered. */
  fault: (call: Call) => Fault | undefined | void = () => undefined;
  /** The owner's answer on the consent page, and changes to the tokens that follow. */
  consent: { error?: string; tokens?: object } = {};
  /** All seven settings. */
  env: Record<string, string> = {};
  private readonly codes = new Map<string, URLSearchParams>();
  private readonly server = createServer((request, response) => void this.serve(request, response));

  async listen() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    const base = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    this.env = {
      ...CREDENTIALS,
      GOOGLE_DOC_ID: this.doc.id,
      GOOGLE_DOCS_URL: base,
      GOOGLE_TOKEN_URL: `${base}/token`,
      GOOGLE_AUTH_URL: `${base}/auth`,
    };
    return this;
  }

  close() {
    this.server.close().closeAllConnections();
  }

  callsOf(kind: Call["kind"]) {
    return this.calls.filter((call) => call.kind === kind);
  }

  /** Gives the next calls of one kind these faults, in turn. */
  failNext(kind: Call["kind"], ...faults: Fault[]) {
    this.fault = (call) => (call.kind === kind ? faults.shift() : undefined);
  }

  private async serve(request: IncomingMessage, response: ServerResponse) {
    const url = new URL(request.url, "http://127.0.0.1");
    const kind = kindOf(request.method, url);
    const sent = await text(request).catch(() => "");
    const body = kind === "token" ? new URLSearchParams(sent) : sent && JSON.parse(sent);
    const call = { kind, at: performance.now(), query: url.searchParams, body };
    this.calls.push(call);
    const fault = kind === "consent" ? { redirect: this.approve(call.query) } : this.fault(call);
    if (fault === "hang") return;
    if (typeof fault === "object" && "redirect" in fault) {
      return response.writeHead(307, { location: fault.redirect }).end();
    }
    let [code, reply]: [number, unknown] = [200, undefined];
    try {
      if (fault instanceof GoogleError) throw fault;
      reply = kind === "token" ? this.token(body) : this.api(call, url, request);
    } catch (error) {
      if (!(error instanceof GoogleError)) throw error;
      [code, reply] = [error.code, error.body];
    }
    if (fault === "lost") return response.destroy();
    const isPage = typeof reply === "string";
    response.writeHead(code, { "content-type": isPage ? "text/html" : "application/json" });
    response.end(isPage ? reply : JSON.stringify(reply));
  }

  private approve(asked: URLSearchParams) {
    const code = randomUUID();
    this.codes.set(code, asked);
    const { error } = this.consent;
    const answer = { state: asked.get("state"), ...(error ? { error } : { code }) };
    return `${asked.get("redirect_uri")}?${new URLSearchParams(answer).toString()}`;
  }

  private token(form: URLSearchParams) {
    if (form.get("client_id") !== CREDENTIALS.GOOGLE_CLIENT_ID) throw ERRORS.wrongClient;
    if (form.get("client_secret") !== CREDENTIALS.GOOGLE_CLIENT_SECRET) throw ERRORS.wrongClient;
    const tokens = { access_token: `access-${randomUUID()}`, expires_in: 3599 };
    this.accessTokens.add(tokens.access_token);
    const refresh_token = CREDENTIALS.GOOGLE_REFRESH_TOKEN;
    if (form.get("grant_type") === "refresh_token") {
      if (form.get("refresh_token") !== refresh_token) throw ERRORS.deadToken;
      return tokens;
    }
    const asked = this.codes.get(form.get("code"));
    const verifier = createHash("sha256").update(form.get("code_verifier") ?? "");
    if (
      asked?.get("code_challenge") !== verifier.digest("base64url") ||
      asked.get("redirect_uri") !== form.get("redirect_uri")
    ) {
      throw tokenError(400, "invalid_grant", "Bad Request");
    }
    return { ...tokens, refresh_token, scope: asked.get("scope"), ...this.consent.tokens };
  }

  private api({ kind, query, body }: Call, { pathname }: URL, { headers }: IncomingMessage) {
    if (!this.accessTokens.has(headers.authorization?.replace("Bearer ", ""))) {
      throw ERRORS.badAccessToken;
    }
    if (kind === "create") {
      const created = new GoogleDoc(`doc-${this.docs.size + 1}`, body.title);
      this.docs.set(created.id, created);
      return created.get(query);
    }
    const doc = this.docs.get(/^\/v1\/documents\/([^:/]+)/.exec(pathname)?.[1]);
    if (!doc) throw ERRORS.notFound;
    return kind === "write" ? doc.batchUpdate(body) : doc.get(query);
  }
}
