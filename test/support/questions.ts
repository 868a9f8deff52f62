// Lives with questions about them, in the shapes that docs/search.md lists. Scripts use this too.
import { readFileSync } from "node:fs";
import { z } from "zod";

const note = z.object({
  date: z.string().date(),
  text: z.string(),
  pin: z.boolean().default(false),
  replaces: z.number().array().default([]),
});
const question = z.object({ question: z.string(), also: z.string().array().default([]) });
const life = z.object({
  name: z.string(),
  memories: note.array(),
  questions: question.extend({ relevant: z.number().array() }).array(),
});
export type Life = z.infer<typeof life>;

const linked = z
  .object({ notes: note.array(), questions: question.extend({ ids: z.number().array() }).array() })
  .transform(({ notes, questions }): Life[] => [
    {
      name: "notes",
      memories: notes,
      questions: questions.map(({ ids, ...asked }) => ({ ...asked, relevant: ids })),
    },
  ]);

/** Each topic's notes are pinned, and each replaces the one before. */
const byTopic = z
  .object({
    notes: note.extend({ topic: z.string().nullable() }).array(),
    questions: question.extend({ topic: z.string() }).array(),
  })
  .transform(({ notes, questions }): Life[] => {
    const newest = new Map<string, number[]>();
    const memories = notes.map(({ topic, ...memory }, id) => {
      if (topic === null) return memory;
      const replaces = newest.get(topic) ?? [];
      newest.set(topic, [id]);
      return { ...memory, pin: true, replaces };
    });
    const asked = questions.map((one) => ({ ...one, relevant: newest.get(one.topic) ?? [] }));
    return [{ name: "notes", memories, questions: asked }];
  });

export function readLives(path: string): Life[] {
  return z.union([life.array(), linked, byTopic]).parse(JSON.parse(readFileSync(path, "utf8")));
}

/** As they stand in a log. */
export function draftsOf({ memories }: Life) {
  return memories.map(({ date, text, pin, replaces }) => {
    const links = replaces.length > 0 ? `[replaces #${replaces.join(" #")}] ` : "";
    return { date, text: `${pin ? "[pin] " : ""}${links}${text}` };
  });
}
