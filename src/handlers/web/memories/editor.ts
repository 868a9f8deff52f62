// The fields in which the owner writes, and why a text was not taken.
import { LIMITS } from "../../../../schema/limits.js";
import { BLANK_DRAFT, type Draft } from "../../../../schema/screens/routes.js";
import { describeFlaw, type TextFlaw } from "../../../../schema/text.js";
import { NONE, TOPIC_NAMES } from "../../../../schema/topics.js";
import { SECRET_NAMES, type SecretKind } from "../../../runtime/screening/secrets.js";
import type { Memory } from "../../../runtime/store/log/memory.js";
import { row } from "../parts/boxes.js";
import { button, checkbox, dateField, form, menu } from "../parts/forms.js";
import { html, type Markup, type Part } from "../parts/html.js";

const INTERVALS = ["week", "2 weeks", "month", "quarter", "6 months", "year", "2 years"];

/** Saved as it is, this would say the memory again with all its markers. */
export function draftOf({ id, words, markers, topic, isPinned, isPast }: Memory): Draft {
  const { from, until, every } = markers;
  const labels = { pin: isPinned, past: isPast, topic };
  return { ...BLANK_DRAFT, ...labels, text: words, replaces: [id], from, until, every };
}

type TextProblem = { flaw: TextFlaw; markerBytes?: number } | { what: SecretKind };

export function explainText(problem: TextProblem): string {
  if ("what" in problem) {
    return `The text seems to hold ${SECRET_NAMES[problem.what]}, and what is saved here can never be deleted. Leave that part out.`;
  }
  const isCounted = problem.flaw.kind === "tooLong" && problem.markerBytes;
  return `${isCounted ? "With its markers, the" : "The"} text ${describeFlaw(problem.flaw)}.`;
}

export function textField(label: string, text: string, problem?: Part): Markup {
  return html`<label class="field" for="text">${label}</label>
<textarea id="text" name="text" rows="3" dir="auto" required aria-describedby="${problem && "problem "}bytes"${problem && html` aria-invalid="true" autofocus`}>
${text}</textarea>
${problem && html`<div id="problem" class="problem" role="alert">${problem}</div>`}
<p id="bytes" class="hint" data-limit="${LIMITS.textBytes}">At most ${LIMITS.textBytes} bytes, with any markers.</p>`;
}

export function topicMenu(name: string, chosen: string = NONE): Markup {
  return menu(name, "Topic", Object.entries(TOPIC_NAMES), chosen);
}

export function noteEditor(draft: Draft, problem?: Part): Markup {
  const { text, replaces, every, back } = draft;
  const isNew = replaces.length === 0;
  const label = isNew
    ? "One fact that will still make sense in a year"
    : "The whole fact, as it is now";
  const intervals = [...new Set([...INTERVALS, every ?? "year"])];
  const repeats = intervals.map((one) => [one, `Every ${one}`] as const);
  const fields = html`${textField(label, text, problem)}
<div class="fields">${dateField("from", "Happened or starts", draft.from)}${dateField("until", "Last day or deadline", draft.until)}
${menu("every", "That date repeats", [["", "Never"], ...repeats], every)}${topicMenu("topic", draft.topic)}</div>
${checkbox("pin", "Pin it for every conversation", draft.pin)}${checkbox("past", "It happened, and is over", draft.past)}
${row(button(isNew ? "Save note" : "Save correction", "primary"))}`;
  const named = replaces.map((id) => `#${id}`).join(" ");
  return form("saveNote", { replaces: named, complete: true, back }, fields);
}
