// The parts of the Google Docs API that the mirror uses.
import type { docs_v1 } from "@googleapis/docs";
import { z } from "zod";

/** The names of our fields, at any depth, that the library's type lacks or types differently. */
type Misfits<Ours, Theirs, Name = "root"> = Ours extends (infer Item)[]
  ? Misfits<Item, Theirs extends (infer TheirItem)[] ? TheirItem : undefined, Name>
  : Ours extends object
    ? {
        [Key in keyof Ours]-?: Key extends keyof Theirs
          ? Misfits<NonNullable<Ours[Key]>, NonNullable<Theirs[Key]>, Key>
          : Key;
      }[keyof Ours]
    : Ours extends Theirs
      ? never
      : Name;

/** With a misfit, the call lacks an argument and does not compile. */
function partOf<Theirs>() {
  return <Schema extends { _output: unknown }>(
    schema: Schema,
    ..._misfits: [Misfits<Schema["_output"], Theirs>] extends [never] ? [] : [misfit: never]
  ): Schema => schema;
}

const index = z.number().int().min(0);
const tabId = z.string().min(1);
const range = z.object({ startIndex: index, endIndex: index, tabId });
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

const tabFields = partOf<docs_v1.Schema$Tab>()(
  z.object({
    tabProperties: z.object({ tabId }),
    documentTab: z.object({ body: z.object({ content: z.array(structuralElement).min(2) }) }),
  }),
);
export type Tab = z.output<typeof tabFields> & { childTabs?: Tab[] };
const tab: z.ZodType<Tab, z.ZodTypeDef, unknown> = tabFields.extend({
  childTabs: z.lazy(() => z.array(tab).optional()),
});

/** The id is absent for an account that cannot edit. */
export const revisionReply = partOf<docs_v1.Schema$Document>()(
  z.object({ revisionId: z.string().optional() }),
);

export const documentReply = partOf<docs_v1.Schema$Document>()(
  revisionReply.extend({ title: z.string().default("") }),
).extend({ tabs: z.array(tab).nonempty() });
export type DocumentReply = z.output<typeof documentReply>;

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
export const batchUpdateRequest = partOf<docs_v1.Schema$BatchUpdateDocumentRequest>()(
  z.object({ requests: z.array(edit).min(1), writeControl }),
);
export const batchUpdateReply = partOf<docs_v1.Schema$BatchUpdateDocumentResponse>()(
  z.object({ writeControl }),
);

export const createRequest = partOf<docs_v1.Schema$Document>()(z.object({ title: z.string() }));
export const createReply = partOf<docs_v1.Schema$Document>()(z.object({ documentId: z.string() }));

/** The library has no types for these two. */
export const tokenErrorReply = z.object({ error: z.string() });
export const apiErrorReply = z.object({
  error: z.object({
    status: z.string(),
    details: z.array(z.object({ reason: z.string().optional() })).default([]),
  }),
});
