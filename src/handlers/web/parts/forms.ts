// Forms, their fields, and how one ends.
import { randomUUID } from "node:crypto";
import type { RouteName } from "../../../../schema/screens/routes.js";
import { hashOf } from "../../../runtime/auth/tokens.js";
import type { Outcome, PageContext } from "../requests/context.js";
import { html, type Markup, type Part } from "./html.js";
import { fillPath, pairsOf, type Values } from "./paths.js";

export function hidden(values: Values): Markup {
  return html`${pairsOf(values).map(([name, value]) => html`<input type="hidden" name="${name}" value="${value}">`)}`;
}

/** `values` fill the path, and the rest travel hidden. `form_id` tells a double tap from a new wish. */
export function form(
  name: RouteName,
  values: Values,
  content: Part,
  { style = "", hasUpload = false, id = "" } = {},
): Markup {
  const { path, rest } = fillPath(name, values);
  return html`<form class="${style}"${id && html` id="${id}"`} method="post" action="${path}"${hasUpload && html` enctype="multipart/form-data"`}>${hidden({ ...rest, form_id: randomUUID() })}${content}</form>`;
}

export function button(words: Part, style?: "primary" | "danger"): Markup {
  return html`<button${style && html` class="${style}"`}>${words}</button>`;
}

export function undoButton(name: RouteName, values: Values): Markup {
  return form(name, values, button("Undo"));
}

export function field(label: string, control: Markup): Markup {
  return html`<label class="field">${label} ${control}</label>`;
}

export function dateField(name: string, label: string, value?: string): Markup {
  return field(label, html`<input type="date" name="${name}" value="${value}" max="9999-12-31">`);
}

export function checkbox(name: string, label: Part, isChecked?: boolean, value = "on"): Markup {
  return html`<label class="check"><input type="checkbox" name="${name}" value="${value}"${isChecked && html` checked`}><span>${label}</span></label>`;
}

/** Pairs of a value and its words. */
type Choices = (readonly [string, string])[];

export function menuOptions(choices: Choices, chosen?: string): Markup {
  return html`${choices.map(([value, words]) => html`<option value="${value}"${value === chosen && html` selected`}>${words}</option>`)}`;
}

export function menu(name: string, label: string, choices: Choices, chosen?: string): Markup {
  const items = menuOptions(choices, chosen);
  return field(label, html`<select name="${name}" aria-label="${label}">${items}</select>`);
}

/** For a form's `seen`: what its page showed, and what the owner's choice relies on. */
export function fingerprint(value: unknown): string {
  return hashOf(JSON.stringify([value]));
}

/** A script that posts without reading the page has seen nothing, and is taken at its word. */
export function isAsSeen({ fields }: PageContext, now: unknown): boolean {
  return fields.seen === undefined || fields.seen === fingerprint(now);
}

/** Ends a form that did nothing, on the page that shows how things stand. */
export function notDone(location: string, said: Outcome["said"]): Outcome {
  return { location, said, isWarning: true };
}
