import { html as escaping, raw } from "h3/node";

export type Markup = ReturnType<typeof raw>;
export type Part = Markup | string | number | false | null | undefined | Part[];

function flatten(part: Part): unknown {
  if (!Array.isArray(part)) return part === false ? undefined : part;
  return raw(part.map((item) => html`${item}`.value).join(""));
}

/** h3's escaping tag, made to nest and to take lists. Always quote an attribute's value. */
export function html(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  return raw(escaping(strings, ...parts.map(flatten)).body as string);
}
