import { PAGE_LIMITS } from "../../../../schema/page.js";
import { hashOf } from "../../../runtime/auth/tokens.js";
import { done, issuedAt, steadyNow } from "../parts/forms.js";
import type { Handler, Outcome, Visit } from "./visit.js";

interface Answer {
  /** Where a form that acted led to. */
  doneAt?: string;
  /** For a double tap, whose first answer the browser throws away. */
  copy?: { response: Response; outcome?: Outcome; memories?: number };
}

function countMemories({ services }: Visit): Promise<number | undefined> {
  return services.store.read((view) => view.count).catch(() => undefined);
}

function keyOf(path: string, { fields }: Visit): string {
  const named = (_: string, value: unknown): unknown =>
    value instanceof File ? [value.name, value.size] : value;
  return hashOf(JSON.stringify([path, fields], named));
}

/** The forms that have been sent. The same one, filled in the same way, is carried out once. */
export class Tickets {
  private readonly answers = new Map<string, Promise<Answer>>();
  /** What became of the forms on older pages is not known. */
  private readonly startedAt = steadyNow();

  /** `again` answers a form that may have been sent before, and is not known to be `done`. */
  async once(path: string, visit: Visit, act: Handler, again: Handler): Promise<Response> {
    if (visit.fields.ticket === undefined) return act(visit);
    if (issuedAt(visit) < this.startedAt) return again(visit);
    const key = keyOf(path, visit);
    const earlier = this.answers.get(key);
    if (earlier) return repeat(visit, await earlier, again);

    const acting = act(visit);
    const answer = acting.then(
      (response) => remember(visit, response),
      () => ({}),
    );
    this.answers.set(key, answer);
    const [oldest = ""] = this.answers.keys();
    if (this.answers.size > PAGE_LIMITS.rememberedForms) this.answers.delete(oldest);
    await answer;
    return acting;
  }
}

async function remember(visit: Visit, response: Response): Promise<Answer> {
  const { outcome } = visit.session;
  const answer: Answer = {
    doneAt: outcome?.isWarning ? undefined : (response.headers.get("location") ?? undefined),
    copy: { response: response.clone(), outcome, memories: await countMemories(visit) },
  };
  // A page may hold a new token or a withdrawn text, so it is not kept for long.
  setTimeout(() => delete answer.copy, PAGE_LIMITS.doubleTapSeconds * 1000).unref();
  return answer;
}

async function repeat(visit: Visit, { doneAt, copy }: Answer, again: Handler): Promise<Response> {
  if (copy && copy.memories === (await countMemories(visit))) {
    visit.session.outcome = copy.outcome;
    return copy.response.clone();
  }
  if (doneAt === undefined) return again(visit);
  return done(visit, doneAt, "That was done already, so it was not done again.");
}
