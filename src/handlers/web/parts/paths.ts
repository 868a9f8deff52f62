import { pageRoutes, type RouteName } from "../../../../schema/screens/routes.js";
import { type Block, formatBlock } from "../../../../schema/values.js";
import { html, type Markup } from "./html.js";

/** As a form would send them: true is "on", and what is false or empty is left out. */
export type Values = Record<string, string | number | boolean | readonly number[] | undefined>;

export function pairsOf(values: Values): [string, string][] {
  return Object.entries(values)
    .filter(([, value]) => value !== false && String(value ?? "") !== "")
    .map(([name, value]) => [name, value === true ? "on" : String(value)]);
}

/** The route's path with its `:names` filled in, and the values that are left over. */
export function fillPath(name: RouteName, values: Values): { path: string; rest: Values } {
  const rest = { ...values };
  const path = pageRoutes[name].path.replace(/:(\w+)/g, (_, key: string) => {
    rest[key] = undefined;
    return encodeURI(String(values[key]));
  });
  return { path, rest };
}

export function pathTo(name: RouteName, values: Values = {}): string {
  const { path, rest } = fillPath(name, values);
  const query = new URLSearchParams(pairsOf(rest)).toString();
  return query ? `${path}?${query}` : path;
}

export function memoryPath(id: number): string {
  return pathTo("memory", { id });
}

export function blockPath(block: Block, name: RouteName = "block"): string {
  return pathTo(name, { range: formatBlock(block) });
}

export function memoryLink(id: number): Markup {
  return html`<a href="${memoryPath(id)}">#${id}</a>`;
}

export function memoryLinks(ids: readonly number[]): Markup {
  return html`${ids.map((id, at) => html`${at > 0 && ", "}${memoryLink(id)}`)}`;
}

export function blockLink(block: Block): Markup {
  return html`<a href="${blockPath(block)}">#${formatBlock(block)}</a>`;
}
