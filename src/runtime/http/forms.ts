import { isLoopbackHost } from "../loopback.js";

/** Empty fields count as absent, and a repeated one becomes an array, which a schema can refuse. */
export function fieldsOf(params: URLSearchParams): Record<string, string | string[]> {
  const fields = new Map<string, string | string[]>();
  for (const [name, value] of params) {
    if (value === "") continue;
    const earlier = fields.get(name);
    if (Array.isArray(earlier)) earlier.push(value);
    else fields.set(name, earlier === undefined ? value : [earlier, value]);
  }
  return Object.fromEntries(fields);
}

export async function readForm(request: Request): Promise<Record<string, string | string[]>> {
  return fieldsOf(new URLSearchParams(await request.text()));
}

/** Whether a browser sent this from someone else's page. Host has been checked already. */
export function isCrossSite({ headers }: Request, origin: string): boolean {
  const from = headers.get("origin");
  const host = headers.get("host") ?? "";
  if (from === null || from === origin) return false;
  // A browser that is set to send no referrer hides the origin even from the page's own site.
  if (from === "null") return headers.get("sec-fetch-site") !== "same-origin";
  return !(isLoopbackHost(host) && from === `http://${host}`);
}
