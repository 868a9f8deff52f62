/** Not after "Dr." or "Apr.", and not before a small letter. */
const SENTENCE_GAP =
  /(?<=[.!?…]["')”’]?)(?<!\b\p{Lu}\p{Ll}{0,2}\.) (?!\p{Ll})|(?<=[。！？])(?![」』）])/u;

/** Cuts at sentence ends, into as few pieces as fit. A sentence that does not fit stays whole. */
export function splitText(text: string, bytes: number): string[] {
  const pieces: string[] = [];
  let start = 0;
  let end = 0;
  for (const sentence of text.split(SENTENCE_GAP)) {
    const next = text.indexOf(sentence, end) + sentence.length;
    if (end > start && Buffer.byteLength(text.slice(start, next).trim()) > bytes) {
      pieces.push(text.slice(start, end).trim());
      start = end;
    }
    end = next;
  }
  return [...pieces, text.slice(start).trim()];
}
