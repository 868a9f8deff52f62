/** A memory's text, taken apart. */
export interface Marked {
  pin: boolean;
  replaces: number[];
  body: string;
}

const MARKER = /^\[(?:pin|replaces( #\d{1,15}(?:(?:, ?| )#\d{1,15})*))\] ?/;

export function parseMarkers(text: string): Marked {
  const marked: Marked = { pin: false, replaces: [], body: text };
  for (let match = MARKER.exec(text); match; match = MARKER.exec(marked.body)) {
    const ids = match[1]?.match(/\d+/g);
    if (ids) marked.replaces.push(...ids.map(Number));
    else marked.pin = true;
    marked.body = marked.body.slice(match[0].length);
  }
  return marked;
}

export function formatMarkers({ pin, replaces, body }: Marked): string {
  const ids = [...new Set(replaces)].map((id) => `#${id}`).join(" ");
  return [pin && "[pin]", ids && `[replaces ${ids}]`, body].filter(Boolean).join(" ");
}
