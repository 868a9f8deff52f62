// The parts of the Google Docs API that the mirror uses. Its calls hold them to the library's types.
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
  tabs: z.array(tab).nonempty(),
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

export const createRequest = z.object({ title: z.string() });
export const createReply = z.object({ documentId: z.string() });

/** The library has no types for these two. */
export const tokenErrorReply = z.object({ error: z.string() });
export const apiErrorReply = z.object({
  error: z.object({
    status: z.string(),
    details: z.array(z.object({ reason: z.string().optional() })).default([]),
  }),
});
