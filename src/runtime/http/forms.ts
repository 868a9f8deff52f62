// Reading what a request sends, and whose page it came from.
import type { H3Event } from "h3/node";
import { isLoopbackHost } from "../loopback.js";

type Field = string | File;

/** Empty fields count as absent, and a repeated one becomes an array, which a schema can refuse. */
export function fieldsOf(params: Iterable<[string, Field]>): Record<string, Field | Field[]> {
  const fields = new Map<string, Field | Field[]>();
  for (const [name, value] of params) {
    if (value instanceof File ? value.name === "" : value === "") continue;
    const earlier = fields.get(name);
    if (Array.isArray(earlier)) earlier.push(value);
    else fields.set(name, earlier === undefined ? value : [earlier, value]);
  }
  return Object.fromEntries(fields);
}

/** Of a post's form, or else of the query. */
export async function readFields({ req, url }: H3Event): Promise<Record<string, unknown>> {
  return fieldsOf(req.method === "POST" ? new URLSearchParams(await req.text()) : url.searchParams);
}

/** Whether a browser sent this from someone else's page. Host has been checked already. */
export function isCrossSite({ headers }: Request, origin: string): boolean {
  const from = headers.get("origin");
  const host = headers.get("host") ?? "";
  // SameSite does not tell ports or subdomains apart, so the browser's own word is asked too.
  const site = headers.get("sec-fetch-site");
  if (site === "cross-site" || site === "same-site") return true;
  if (from === null || from === origin) return false;
  // A browser that is set to send no referrer hides the origin even from the page's own site.
  if (from === "null") return site !== "same-origin";
  return !(isLoopbackHost(host) && from === `http://${host}`);
}
