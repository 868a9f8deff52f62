// Browsers send a loopback cookie to every port of the machine. So there the page lives under a
// path that only a signed-in browser learns, and the cookie is limited to that path.
export const PRIVATE_PATH = /^\/at\/[\w-]+/;

/** Local storage is kept apart by port, so it can lead from a plain address to the private one. */
export const FIND_PRIVATE_PATH = `{
  const [here] = ${PRIVATE_PATH}.exec(location.pathname) ?? [];
  const known = localStorage.privatePath;
  if (here) localStorage.privatePath = here;
  else if (known) location.replace(known + location.pathname + location.search + location.hash);
}`;

/** Moves the addresses in a response under `base`. Quotes in text are escaped, so none can match. */
export async function underPath(base: string, response: Response): Promise<Response> {
  const { headers, status } = response;
  const location = headers.get("location");
  if (location && !PRIVATE_PATH.test(location)) headers.set("location", base + location);
  if (!headers.get("content-type")?.startsWith("text/html")) return response;
  const body = (await response.text()).replace(/ (href|action|formaction)="\//g, ` $1="${base}/`);
  return new Response(body, { headers, status });
}
