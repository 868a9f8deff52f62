// The fields in which the owner writes, and why a text was not taken.
import { LIMITS } from "../../../../schema/limits.js";
import type { Draft } from "../../../../schema/screens/memories.js";
import { describeFlaw, type TextFlaw } from "../../../../schema/text.js";
import { SECRET_NAMES, type SecretKind } from "../../../runtime/screening/secrets.js";
import { type Markers, putTogether } from "../../../runtime/store/log/memory.js";
import { form } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";

export const BLANK_DRAFT: Draft = {
  text: "",
  replaces: [],
  pin: false,
  dated: true,
  reviewing: false,
};

/** With the space that follows them. */
function bytesOf(markers: Partial<Markers>): number {
  return putTogether({ markers, words: "." }).length - 1;
}

export function explainFlaw(flaw: TextFlaw, markerBytes = 0): string {
  const isCounted = flaw.kind === "tooLong" && markerBytes > 0;
  return `${isCounted ? "With its markers, the" : "The"} text ${describeFlaw(flaw)}.`;
}

export function explainUnsayable(what: SecretKind): string {
  return `The text seems to hold ${SECRET_NAMES[what]}, and what is saved here can never be deleted. Leave that part out.`;
}

/** `markers` finishes the sentence on the limit, which the counter replaces. */
export function textField(
  label: string,
  text: string,
  problem?: Markup | string,
  markers = "",
): Markup {
  return html`<label for="text">${label}</label>
<textarea id="text" name="text" rows="3" dir="auto" required aria-describedby="${problem && "problem "}bytes"${problem && html` aria-invalid="true" autofocus`}>
${text}</textarea>
${problem && html`<div id="problem" class="problem" role="alert">${problem}</div>`}
<p id="bytes" class="hint" data-limit="${LIMITS.textBytes}">At most ${LIMITS.textBytes} bytes.${markers}</p>`;
}

export function noteEditor(draft: Draft, problem?: Markup | string): Markup {
  const { text, replaces, pin, until, reviewing } = draft;
  const isNew = replaces.length === 0;
  const bytes = {
    pin: bytesOf({ pin: true }),
    until: bytesOf({ until: "YYYY-MM-DD" }),
    replaces: bytesOf({ replaces }),
  };
  const label = isNew
    ? "One fact that will still make sense in a year"
    : "The whole fact, as it is now";
  const markers = ` A pin takes ${bytes.pin} of them, a date ${bytes.until}${isNew ? "" : `, and naming what it replaces ${bytes.replaces}`}.`;
  const fields = html`${!isNew && html`<input type="hidden" name="replaces" value="${replaces.join(" ")}" data-bytes="${bytes.replaces}">`}
${textField(label, text, problem, markers)}
<label class="field">Last day or deadline, if any <input type="date" name="until" value="${until}" max="9999-12-31" data-bytes="${bytes.until}"></label>
<label class="check"><input type="checkbox" name="pin"${pin && html` checked`} data-bytes="${bytes.pin}"> Pin it for every conversation</label>
<button class="primary">${isNew ? "Save note" : "Save correction"}</button>`;
  return form("saveNote", { dated: true, reviewing }, fields, { style: "editor" });
}
