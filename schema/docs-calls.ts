import type { z } from "zod";
import {
  batchUpdateReply,
  batchUpdateRequest,
  createReply,
  createRequest,
  documentReply,
  revisionReply,
} from "./docs.js";

export interface DocsShape {
  schema: z.ZodTypeAny;
  /** Typed from Google's reference. */
  example: object;
}

export interface DocsCall {
  method: "get" | "batchUpdate" | "create";
  query?: object;
  request?: DocsShape;
  reply: DocsShape;
}

const range = { startIndex: 1, endIndex: 4, tabId: "t.0" };
const blankBody = {
  content: [
    { endIndex: 1 },
    { startIndex: 1, endIndex: 2, paragraph: { elements: [{ textRun: { content: "\n" } }] } },
  ],
};

/** Contract tests make each call to a blank Doc at "revision-0". */
export const docsCalls: Record<string, DocsCall> = {
  read: {
    method: "get",
    query: { includeTabsContent: true },
    reply: {
      schema: documentReply,
      example: {
        title: "Untitled document",
        revisionId: "revision-0",
        tabs: [{ tabProperties: { tabId: "t.0" }, documentTab: { body: blankBody } }],
      },
    },
  },
  revision: {
    method: "get",
    query: { fields: "revisionId" },
    reply: {
      schema: revisionReply,
      example: { revisionId: "revision-0" },
    },
  },
  write: {
    method: "batchUpdate",
    request: {
      schema: batchUpdateRequest,
      example: {
        writeControl: { requiredRevisionId: "revision-0" },
        requests: [
          { insertText: { text: "🎉\n", location: { index: 1, tabId: "t.0" } } },
          { deleteContentRange: { range } },
        ],
      },
    },
    reply: {
      schema: batchUpdateReply,
      example: { writeControl: { requiredRevisionId: "revision-1" } },
    },
  },
  create: {
    method: "create",
    request: { schema: createRequest, example: { title: "Apocrypha" } },
    reply: { schema: createReply, example: { documentId: "doc-2" } },
  },
};
