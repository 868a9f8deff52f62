// A Google Doc, with the API's rules for editing one. It uses none of the product's code.
import { ERRORS, invalid } from "./google-errors.js";

/** In a tab's text these stand for a picture, and for the frame around a one-cell table. */
export const PICTURE = "\uE001";
export const table = (text: string) => `\uE002${text}\n\uE003`;
const ELEMENT = /\uE002[^\uE003]*\uE003|[^\n]*\n/g;
// oxlint-disable-next-line no-control-regex -- the characters that Google drops
const DROPPED = /[\x00-\x08\x0c-\x1f\uE000-\uF8FF]/g;
const DOC_CHARACTERS = 1_020_000;
const graphemes = new Intl.Segmenter();

function paragraphOf(text: string) {
  // Real paragraphs come in several runs, so these are split after the first word too.
  const runs = text.split(/(\uE001)|(?<=^\S+ )/).filter(Boolean);
  const elements = runs.map((content) =>
    content === PICTURE ? { inlineObjectElement: {} } : { textRun: { content, textStyle: {} } },
  );
  return { paragraph: { elements } };
}

function bodyOf(text: string) {
  const elements = [...text.matchAll(ELEMENT)].map(({ 0: piece, index }) => ({
    startIndex: index + 1,
    endIndex: index + 1 + piece.length,
    ...(piece.startsWith("\uE002")
      ? { table: { tableRows: [{ tableCells: [{ content: [paragraphOf(piece.slice(1, -1))] }] }] } }
      : paragraphOf(piece)),
  }));
  return { content: [{ endIndex: 1, sectionBreak: {} }, ...elements] };
}

// A tab's text starts at index 1, so offset = index - 1.
function insertText(text: string, { text: added, location: { index } }) {
  if (!added) throw "Insert text requests must specify text to insert.";
  if (/[\uFDD0-\uFDEF]/.test(added)) throw ERRORS.internal;
  if (index > text.length) {
    throw `Index ${index} must be less than the end index of the referenced segment, ${text.length + 1}.`;
  }
  if (index < 1 || text[index - 1] === "\uE002") {
    throw "The insertion index must be inside the bounds of an existing paragraph. You can still create new paragraphs by inserting newlines.";
  }
  if (graphemes.segment(text).containing(index - 1).index !== index - 1) {
    throw "The insertion index cannot be within a grapheme cluster.";
  }
  const result = text.slice(0, index - 1) + added.replace(DROPPED, "") + text.slice(index - 1);
  if (result.length > DOC_CHARACTERS) throw "The document is too large.";
  return result;
}

function checkRange(text: string, { range: { startIndex, endIndex } }) {
  if (startIndex >= endIndex) throw "The range should not be empty.";
  if (startIndex < 1) throw "Cannot operate on the first section break in the document.";
  if (endIndex > text.length + 1) {
    throw `Index ${endIndex - 1} must be less than the end index of the referenced segment, ${text.length + 1}.`;
  }
  return text;
}

function deleteContentRange(text: string, { range }) {
  checkRange(text, { range });
  if (range.endIndex > text.length) {
    throw "The range cannot include the newline character at the end of the segment.";
  }
  const cut = text.slice(range.startIndex - 1, range.endIndex - 1);
  const result = text.slice(0, range.startIndex - 1) + text.slice(range.endIndex - 1);
  const breaksTable =
    !/^(\uE002\uE003)*$/.test(cut.replace(/[^\uE002\uE003]/g, "")) || /(?<!\n)\uE002/.test(result);
  if (!cut.isWellFormed() || breaksTable) {
    throw "Invalid deletion range. Cannot delete the requested range.";
  }
  return result;
}

/** Styles are checked for their range, and not kept. */
const OPERATIONS = {
  insertText,
  deleteContentRange,
  deleteParagraphBullets: checkRange,
  updateParagraphStyle: checkRange,
  updateTextStyle: checkRange,
};

export class GoogleDoc {
  /** Each tab's text, with its final newline. */
  tabs: Record<string, string> = { "t.0": "\n" };
  canEdit = true;
  private edits = 0;

  constructor(
    readonly id: string,
    public title: string,
  ) {}

  get revision() {
    return `revision-${this.edits}`;
  }

  /** Paragraphs, less the last, which the mirror keeps empty. */
  lines(tab = "t.0") {
    return this.tabs[tab].split("\n").slice(0, -2);
  }

  /** Edits as a person would: anything but the final newline. */
  edit(change: (text: string) => string, tab = "t.0") {
    this.tabs[tab] = `${change((this.tabs[tab] ?? "\n").slice(0, -1))}\n`;
    this.edits++;
  }

  get(query: URLSearchParams) {
    const revisionId = this.canEdit ? this.revision : undefined;
    if (query.get("fields") === "revisionId") return { revisionId };
    const tabs = Object.entries(this.tabs).map(([tabId, text]) => ({
      tabProperties: { tabId },
      documentTab: { body: bodyOf(text) },
    }));
    const content = query.get("includeTabsContent") === "true" ? { tabs } : tabs[0].documentTab;
    return { documentId: this.id, title: this.title, revisionId, ...content };
  }

  batchUpdate({ requests, writeControl }) {
    if (!this.canEdit) throw ERRORS.noPermission;
    if (!requests?.length) throw invalid("Must specify at least one request.");
    const required = writeControl?.requiredRevisionId ?? this.revision;
    if (required !== this.revision) {
      throw invalid(`The required revision ID '${required}' does not match the latest revision.`);
    }
    const draft = { ...this.tabs };
    for (const [position, request] of requests.entries()) {
      const [[name, edit]] = Object.entries<Record<string, { tabId?: string }>>(request);
      const tab = (edit.location ?? edit.range).tabId ?? Object.keys(draft)[0];
      try {
        if (!(tab in draft)) throw "Cannot apply request to an invalid tab ID.";
        draft[tab] = OPERATIONS[name](draft[tab], edit);
      } catch (fault) {
        if (typeof fault !== "string") throw fault;
        throw invalid(`Invalid requests[${position}].${name}: ${fault}`);
      }
    }
    this.tabs = draft;
    this.edits++;
    return {
      documentId: this.id,
      replies: requests.map(() => ({})),
      writeControl: { requiredRevisionId: this.revision },
    };
  }
}
