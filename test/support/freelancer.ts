// The shape of test/fixtures/freelancer-year.json. Scripts use this too, so it does not import vitest.
type Note = { date: string; topic: string | null; text: string };

/** Each topic's first note is pinned, and its later ones replace the one before. */
export function withMarkers(notes: Note[]) {
  const newest = new Map<string, number>();
  const memories = notes.map(({ date, topic, text }, id) => {
    if (topic === null) return { date, text };
    const earlier = newest.get(topic);
    newest.set(topic, id);
    return { date, text: `[pin] ${earlier === undefined ? "" : `[replaces #${earlier}] `}${text}` };
  });
  return { memories, newest };
}
