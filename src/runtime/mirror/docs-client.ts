import { docs, type docs_v1 } from "@googleapis/docs";
import {
  batchUpdateReply,
  batchUpdateRequest,
  createReply,
  createRequest,
  documentReply,
  type Edit,
  revisionReply,
} from "../../../schema/docs.js";
import type { Config } from "../config.js";
import { type Doc, toDoc } from "./doc.js";
import { askGoogle, type CallOptions, oauthClient } from "./google.js";
import { MirrorFailure } from "./problems.js";

/** The Docs calls that the mirror makes. Each fails with a MirrorFailure and is never retried. */
export class DocsClient {
  private readonly documents: docs_v1.Resource$Documents;
  private readonly documentId: string | undefined;

  constructor(config: Config, options?: CallOptions) {
    const auth = oauthClient(config, options);
    this.documents = docs({ version: "v1", auth, rootUrl: config.GOOGLE_DOCS_URL }).documents;
    this.documentId = config.GOOGLE_DOC_ID;
  }

  /** All that can be invalid in a read is the id: that of a PDF or a folder. */
  async read(): Promise<Doc> {
    const { documentId } = this;
    const [reply, source] = await askGoogle(async () => {
      const { data } = await this.documents.get({ documentId, includeTabsContent: true });
      return [documentReply.parse(data), data] as const;
    }, "wrongId");
    if (!reply.revisionId) throw new MirrorFailure("noPermission", "It can only view it.");
    return toDoc(reply, reply.revisionId, source);
  }

  revision(): Promise<string | undefined> {
    const { documentId } = this;
    return askGoogle(async () => {
      const { data } = await this.documents.get({ documentId, fields: "revisionId" });
      return revisionReply.parse(data).revisionId;
    }, "wrongId");
  }

  /** Gives the new revision. A late or repeated write fails, as its revision is stale. */
  write(requests: Edit[], requiredRevisionId: string): Promise<string> {
    const { documentId } = this;
    const requestBody = batchUpdateRequest.parse({
      requests,
      writeControl: { requiredRevisionId },
    });
    return askGoogle(async () => {
      const { data } = await this.documents.batchUpdate({ documentId, requestBody });
      return batchUpdateReply.parse(data).writeControl.requiredRevisionId;
    });
  }

  /** Gives the new Doc's id. */
  create(title: string): Promise<string> {
    return askGoogle(async () => {
      const { data } = await this.documents.create({ requestBody: createRequest.parse({ title }) });
      return createReply.parse(data).documentId;
    });
  }
}
