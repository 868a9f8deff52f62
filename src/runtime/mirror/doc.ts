import type { StructuralElement, Tab } from "../../../schema/docs.js";

/** Index 0 is the section break that opens every tab. */
export const FIRST_INDEX = 1;

/** A paragraph, or whatever else stands between two. */
export interface Paragraph {
  /** Without the closing newline. */
  text: string;
  start: number;
  end: number;
  /** False if `text` is not all of it: a table, a picture, a link, a footnote. */
  isPlain: boolean;
}

export interface DocTab {
  id: string;
  paragraphs: Paragraph[];
}

export interface Doc {
  title: string;
  revision: string;
  tabs: [DocTab, ...DocTab[]];
  /** Google's whole reply. Absent when the Doc is known from the mirror's own write. */
  source?: unknown;
}

function toParagraph({ startIndex, endIndex, paragraph }: StructuralElement): Paragraph {
  const runs = paragraph?.elements.map(({ textRun }) => textRun) ?? [undefined];
  const text = runs.map((run) => run?.content ?? "").join("");
  const isText = runs.every((run) => run && !run.textStyle?.link);
  return {
    text: text.replace(/\n$/, ""),
    start: startIndex,
    end: endIndex,
    isPlain: isText && !paragraph?.positionedObjectIds?.length,
  };
}

/** The tab, and then those inside it. */
export function toTabs({ tabProperties, documentTab, childTabs = [] }: Tab): DocTab[] {
  const paragraphs = documentTab.body.content.slice(1).map(toParagraph);
  return [{ id: tabProperties.tabId, paragraphs }, ...childTabs.flatMap(toTabs)];
}

/** The tab that holds these lines and then an empty last paragraph. */
export function tabOf(id: string, lines: string[]): DocTab {
  let end = FIRST_INDEX;
  const paragraphs = [...lines, ""].map((text) => {
    const start = end;
    end += text.length + 1;
    return { text, start, end, isPlain: true };
  });
  return { id, paragraphs };
}
