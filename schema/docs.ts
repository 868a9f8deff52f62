// The parts of the Google Docs API that the mirror uses.
import type { docs_v1 } from "@googleapis/docs";
import { z } from "zod";

const index = z.number().int().min(0);
const tabId = z.string().min(1);
const range = z.object({ startIndex: index, endIndex: index, tabId });
export type Range = z.output<typeof range>;
const writeControl = z.object({ requiredRevisionId: z.string().min(1) });

const textRun = z.object({
  content: z.string(),
  textStyle: z.object({ link: z.object({}).optional() }).optional(),
});

/** A paragraph, or else a table, a section break or a table of contents. */
const structuralElement = z.object({
  /** Google leaves out a zero. */
  startIndex: index.default(0),
  endIndex: index,
  paragraph: z
    .object({
      elements: z.array(z.object({ textRun: textRun.optional() })),
      positionedObjectIds: z.array(z.string()).optional(),
    })
    .optional(),
});
export type StructuralElement = z.output<typeof structuralElement>;

const tabFields = z.object({
  tabProperties: z.object({ tabId }),
  documentTab: z.object({ body: z.object({ content: z.array(structuralElement).min(2) }) }),
});
export type Tab = z.output<typeof tabFields> & { childTabs?: Tab[] };
const tab: z.ZodType<Tab, z.ZodTypeDef, unknown> = tabFields.extend({
  childTabs: z.lazy(() => z.array(tab).optional()),
});

/** The id is absent for an account that cannot edit. */
export const revisionReply = z.object({ revisionId: z.string().optional() });
export const documentReply = revisionReply.extend({
  title: z.string().default(""),
  tabs: z.array(tab),
});

const edit = z.union([
  z.object({
    insertText: z.object({ text: z.string().min(1), location: z.object({ index, tabId }) }),
  }),
  z.object({ deleteContentRange: z.object({ range }) }),
  z.object({ deleteParagraphBullets: z.object({ range }) }),
  z.object({ updateTextStyle: z.object({ range, textStyle: z.object({}), fields: z.string() }) }),
  z.object({
    updateParagraphStyle: z.object({
      range,
      paragraphStyle: z.object({
        namedStyleType: z.literal("NORMAL_TEXT"),
        spaceBelow: z.object({ magnitude: z.number(), unit: z.literal("PT") }),
      }),
      fields: z.string(),
    }),
  }),
]);
export type Edit = z.output<typeof edit>;

/** Google would take a write with no revision or tab; the mirror never sends one. */
export const batchUpdateRequest = z.object({ requests: z.array(edit).min(1), writeControl });
export const batchUpdateReply = z.object({ writeControl });

export const createReply = z.object({ documentId: z.string() });

/** Our shape, with `never` for each field, at any depth, that the library's type lacks. */
type Known<Ours, Theirs> = {
  [Key in keyof Ours]: Key extends keyof Theirs
    ? Known<Ours[Key], NonNullable<Theirs[Key]>>
    : never;
};
type PartOf<Theirs, Ours extends Theirs & Known<Ours, Theirs>> = Ours;

/** Does not compile if we name or type a field otherwise than the library does. */
export type HeldToTheLibrary = [
  PartOf<docs_v1.Schema$Document, z.output<typeof documentReply>>,
  PartOf<docs_v1.Schema$Document, z.output<typeof createReply>>,
  PartOf<docs_v1.Schema$BatchUpdateDocumentRequest, z.output<typeof batchUpdateRequest>>,
  PartOf<docs_v1.Schema$BatchUpdateDocumentResponse, z.output<typeof batchUpdateReply>>,
];

/** The library has no types for these two. */
export const tokenErrorReply = z.object({ error: z.string() });
export const apiErrorReply = z.object({
  error: z.object({
    status: z.string(),
    details: z.array(z.object({ reason: z.string().optional() })).default([]),
  }),
});
