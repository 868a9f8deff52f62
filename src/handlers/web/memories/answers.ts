// What one tap can say of a memory. Each answer is saved as a note that replaces it.
import { type Answer, ANSWERS, type Draft } from "../../../../schema/screens/routes.js";
import type { Services } from "../../../runtime/services.js";
import { nextDate } from "../../../runtime/store/repeats.js";
import type { Memory, View } from "../../../runtime/store/view.js";
import type { NoteProblem } from "../../operations/resolve-note.js";
import { notDone, undoButton } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { memoryAt } from "../parts/memory-list.js";
import { memoryLinks, memoryPath } from "../parts/paths.js";
import { memoriesAmount } from "../parts/words.js";
import type { Reply } from "../requests/context.js";
import { draftOf } from "./editor.js";
import { explainProblem, saveDrafts, unsavedPage } from "./note.js";
import { NO_CHANGE } from "./withdraw.js";

const ENDED = "Ended:";

export function hasEnded({ words }: Memory): boolean {
  return words.startsWith(ENDED);
}

const WHAT_IT_DID: Record<Answer, string> = {
  pin: "Pinned",
  unpin: "Unpinned",
  true: "Confirmed as still true",
  nextYear: "Moved to the same day next year",
  end: "Ended",
  resume: "No longer ended",
  keep: "Kept in place of the others",
  undo: "Put back as it was",
};

export interface Answered {
  answer: Answer;
  id: number;
  /** For "keep": the memories whose place it takes. */
  others?: number[];
}

/** The earlier versions that can be said again. */
function earlierOf(view: View, id: number): Memory[] {
  const earlier = view.standings.directlyReplaced(id).map((old) => view.memory(old));
  return earlier.filter(({ standing }) => standing === "current" || standing === "replaced");
}

/** What holds until a change begins. The change itself may have been pinned or corrected since. */
function heldBefore(view: View, { id, day }: Memory): Memory[] {
  const versions = new Set([id]);
  const held = new Map<number, Memory>();
  for (const version of versions) {
    for (const old of earlierOf(view, version)) {
      if (old.day < day) held.set(old.id, old);
      else versions.add(old.id);
    }
  }
  return [...held.values()];
}

function draftsOf(view: View, { answer, id, others = [] }: Answered): Draft[] {
  const memory = memoryAt(view, id);
  const same = draftOf(memory);
  const undated = { until: undefined, every: undefined };
  const inItsPlace = (old: Memory): Draft => ({ ...draftOf(old), replaces: [id] });
  switch (answer) {
    case "pin":
      return [{ ...same, pin: true, past: false }];
    case "unpin":
      return [{ ...same, pin: false }];
    case "true":
      return [memory.hasPassed ? { ...same, ...undated } : same];
    case "nextYear":
      return [{ ...same, until: same.until && nextDate(same.until, "year", view.today) }];
    case "end": {
      // To end a change that has not begun is to cancel it. The fact that it would replace stays.
      const held = memory.isNotYet ? heldBefore(view, memory) : [];
      if (held.length > 0) return held.map(inItsPlace);
      const text = hasEnded(memory) ? memory.words : `${ENDED} ${memory.words}`;
      const ended = { ...same, ...undated, from: undefined, text, pin: false, past: true };
      return hasEnded(memory) && memory.isPast ? [] : [ended];
    }
    case "resume":
      return hasEnded(memory)
        ? [{ ...same, text: same.text.slice(ENDED.length), past: false }]
        : [];
    case "keep": {
      const replaces = [...new Set([id, ...others])];
      return [{ ...same, replaces, pin: replaces.some((one) => memoryAt(view, one).isPinned) }];
    }
    case "undo":
      return earlierOf(view, id).map(inItsPlace);
  }
}

/** One note that an answer needs, and what became of it. */
interface Step extends Answered {
  draft: Draft;
  savedAs?: number;
  problem?: NoteProblem;
}

/** Saves all that can be saved. One memory that has changed must not cost the other answers. */
async function take(services: Services, steps: Step[]): Promise<Step[]> {
  if (steps.length === 0) return [];
  const drafts = steps.map(({ draft }) => draft);
  const result = await saveDrafts(services, drafts);
  if (result.kind !== "refused") {
    return steps.map((step, at) => ({ ...step, savedAs: result.notes[at]?.id }));
  }
  const judged = steps.map((step, at) => ({ ...step, problem: result.problems.get(at) }));
  const rest = judged.filter(({ problem }) => !problem);
  return [...judged.filter(({ problem }) => problem), ...(await take(services, rest))];
}

function savedIds(steps: Step[]): number[] {
  return steps.flatMap(({ savedAs }) => savedAs ?? []);
}

function describe(steps: Step[]): Markup {
  const sentences = ANSWERS.map((answer) => {
    const ids = savedIds(steps.filter((step) => step.answer === answer));
    const said = html`${WHAT_IT_DID[answer]}: ${memoriesAmount(ids.length)}, now ${memoryLinks(ids)}. `;
    return ids.length > 0 && said;
  });
  const reasons = steps.flatMap(({ problem }) => (problem ? explainProblem(problem) : []));
  const left = `Nothing was done to ${memoriesAmount(reasons.length)}, below. ${[...new Set(reasons)].join(" ")}`;
  return html`${sentences}${reasons.length > 0 && left}`;
}

export async function saveAnswers(
  services: Services,
  given: Answered[],
  back?: string,
): Promise<Reply> {
  const planned = await services.store.read((view) =>
    given.flatMap((one) => draftsOf(view, one).map((draft) => ({ ...one, draft }))),
  );
  const steps = await take(services, planned);
  const saved = savedIds(steps);
  const location = back ?? memoryPath(saved[0] ?? given[0]?.id ?? 0);
  const [first] = steps;
  if (!first) return notDone(location, NO_CHANGE);
  if (steps.length === 1 && first.problem?.kind === "badText") {
    return unsavedPage({ ...first.draft, back }, explainProblem(first.problem));
  }
  const undoable = savedIds(steps.filter(({ answer }) => answer !== "undo"));
  return {
    location,
    said: describe(steps),
    ids: steps.filter(({ problem }) => problem).map(({ id }) => id),
    undo: undoable.length > 0 && undoButton("change", { ids: undoable, action: "undo", back }),
    isWarning: saved.length === 0,
  };
}
