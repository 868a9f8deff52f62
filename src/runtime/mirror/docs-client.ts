// Importing this loads Google's library, so callers do it only when they need Google.
import { setTimeout as sleep } from "node:timers/promises";
import { auth, docs, type docs_v1 } from "@googleapis/docs";
import type { z } from "zod";
import {
  batchUpdateReply,
  batchUpdateRequest,
  createReply,
  documentReply,
  type Edit,
  revisionReply,
} from "../../../schema/docs.js";
import { MIRROR_TIMING } from "../../../schema/mirror.js";
import type { Config } from "../config.js";
import { withDeadline } from "../jobs/timing.js";
import { type Doc, toTabs } from "./doc.js";
import { failureOf, MirrorFailure, type ProblemKind } from "./problems.js";

export type OAuthClient = InstanceType<typeof auth.OAuth2>;

export interface CallOptions {
  timeout?: number;
  /** Abandons the call in hand, and refuses later ones. */
  signal?: AbortSignal;
}

/** Docs calls and token calls both go through this client's transport. */
export function oauthClient(config: Config, options: CallOptions = {}): OAuthClient {
  const { timeout = MIRROR_TIMING.call, signal: closing } = options;
  const client = new auth.OAuth2({
    clientId: config.GOOGLE_CLIENT_ID,
    clientSecret: config.GOOGLE_CLIENT_SECRET,
    endpoints: {
      oauth2TokenUrl: config.GOOGLE_TOKEN_URL,
      oauth2AuthBaseUrl: config.GOOGLE_AUTH_URL,
    },
    forceRefreshOnFailure: true,
    transporterOptions: {
      // Unlike the library's own, Node's fetch uses a proxy only with NODE_USE_ENV_PROXY=1.
      fetchImplementation: fetch,
      redirect: "error",
      retryConfig: { retry: 0 },
      adapter: (request, send) =>
        withDeadline(timeout, closing, (signal) => send({ ...request, signal })),
    },
  });
  client.setCredentials({ refresh_token: config.GOOGLE_REFRESH_TOKEN });
  return client;
}

async function replyTo<Reply>(
  call: Promise<{ data: unknown }>,
  schema: z.ZodType<Reply, z.ZodTypeDef, unknown>,
  ifInvalid?: ProblemKind,
): Promise<Reply & { source: unknown }> {
  const { data } = await call.catch((error: unknown) => {
    throw failureOf(error, ifInvalid);
  });
  const reply = schema.safeParse(data);
  if (!reply.success) throw new MirrorFailure("unreachable", "Its reply was not understood.");
  return { ...reply.data, source: data };
}

/** The Docs calls that the mirror makes. Each fails with a MirrorFailure and is never retried. */
export class DocsClient {
  private readonly documents: docs_v1.Resource$Documents;
  private readonly documentId: string | undefined;
  private lastWrite = -Infinity;

  constructor(
    config: Config,
    private readonly options: CallOptions = {},
  ) {
    const auth = oauthClient(config, options);
    this.documents = docs({ version: "v1", auth, rootUrl: config.GOOGLE_DOCS_URL }).documents;
    this.documentId = config.GOOGLE_DOC_ID;
  }

  /** All that can be invalid in a read is the id: that of a PDF or a folder. */
  async read(): Promise<Doc> {
    const call = this.documents.get({ documentId: this.documentId, includeTabsContent: true });
    const { title, revisionId, tabs, source } = await replyTo(call, documentReply, "wrongId");
    if (!revisionId) throw new MirrorFailure("noPermission", "It can only view it.");
    const [first, ...others] = tabs.flatMap(toTabs);
    if (!first) throw new MirrorFailure("unreachable", "Its reply held no tab.");
    return { title, revision: revisionId, tabs: [first, ...others], source };
  }

  async revision(): Promise<string | undefined> {
    const call = this.documents.get({ documentId: this.documentId, fields: "revisionId" });
    return (await replyTo(call, revisionReply, "wrongId")).revisionId;
  }

  /** Gives the new revision, or undefined if Google refused the batch as stale or invalid. */
  async write(requests: Edit[], requiredRevisionId: string): Promise<string | undefined> {
    const wait = this.lastWrite + MIRROR_TIMING.betweenWrites - performance.now();
    if (wait > 0) await sleep(wait, undefined, { signal: this.options.signal });
    // A late or repeated write is refused, as its revision is stale.
    const writeControl = { requiredRevisionId };
    const requestBody = batchUpdateRequest.parse({ requests, writeControl });
    try {
      const call = this.documents.batchUpdate({ documentId: this.documentId, requestBody });
      return (await replyTo(call, batchUpdateReply)).writeControl.requiredRevisionId;
    } catch (error) {
      if (error instanceof MirrorFailure && error.problem.kind === "refused") return undefined;
      throw error;
    } finally {
      this.lastWrite = performance.now();
    }
  }

  /** Gives the new Doc's id. */
  async create(title: string): Promise<string> {
    const call = this.documents.create({ requestBody: { title } });
    return (await replyTo(call, createReply)).documentId;
  }
}
