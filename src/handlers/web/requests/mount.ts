// What happens to every request before its handler: who sent it, from where, and how often.
import type { H3, H3Event } from "h3/node";
import { PAGE_PATHS, type Unsent } from "../../../../schema/page.js";
import { Sessions } from "../../../runtime/auth/session.js";
import { fieldsOf, isCrossSite, readForm } from "../../../runtime/http/forms.js";
import { commandPrefix } from "../../../runtime/invocation.js";
import { html } from "../parts/html.js";
import { errorPage, seeOther } from "../parts/layout.js";
import { Catalogue } from "../memories/catalogue.js";
import { Findings } from "../health/findings.js";
import { notDone } from "../parts/forms.js";
import { frame } from "../parts/frame.js";
import { signIn, signInPage } from "./sign-in.js";
import { Tickets } from "./tickets.js";
import {
  BadRequest,
  type Desk,
  type Handler,
  type Route,
  type Session,
  type Site,
  type Visit,
} from "./visit.js";
import { explain, notice } from "../parts/words.js";

type Fields = Visit["fields"];
type Answer = (request: Request, fields: Fields, address: URL) => Promise<Response> | Response;

const SIGNED_OUT = "You were signed out, so that was not done. You can do it now.";
const SENT_BEFORE =
  "That form was sent before, or is from before the server restarted, so nothing was done this time.";

/** SameSite does not tell ports or subdomains apart, so the browser's own word is asked too. */
function isForeign(request: Request, origin: string): boolean {
  const site = request.headers.get("sec-fetch-site") ?? "";
  return isCrossSite(request, origin) || site.endsWith("-site");
}

async function readPosted(request: Request): Promise<Fields> {
  if (!request.headers.get("content-type")?.startsWith("multipart/")) return readForm(request);
  const parts = await request.formData().catch((error: unknown) => {
    throw error instanceof TypeError ? new BadRequest("The upload broke off. Try again.") : error;
  });
  return Object.fromEntries([...parts].filter(([, value]) => value !== ""));
}

/** A refusal becomes a page. */
function shown(handler: Handler): Handler {
  return async (visit) => {
    try {
      return await handler(visit);
    } catch (error) {
      const isRequest = error instanceof BadRequest;
      const [path, way] = isRequest
        ? [PAGE_PATHS.now, "Back to Now"]
        : [PAGE_PATHS.health, "See Health"];
      return frame(visit, {
        title: "That did not work",
        status: isRequest ? error.status : 503,
        body: html`${notice(visit, explain(error))}<p class="more"><a href="${path}">${way}</a></p>`,
      });
    }
  };
}

export function mountRoutes(app: H3, site: Site, accessKey: string, routes: Route[]): void {
  const { origin, services } = site;
  const { config, log } = services;
  const sessions = new Sessions<Session>({ dir: config.MEMORY_DIR, origin, accessKey, log });
  const desk: Desk = {
    ...site,
    sessions,
    command: commandPrefix(config),
    catalogue: new Catalogue(),
    findings: new Findings(services.store),
  };
  const tickets = new Tickets();

  const on = (method: Route[0], path: string, answer: Answer): void => {
    app.on(method, path, async ({ req, url, context }: H3Event) => {
      if (method === "POST" && isForeign(req, origin)) {
        return errorPage(403, "That form came from another site, so nothing was done.");
      }
      try {
        const given = method === "POST" ? await readPosted(req) : fieldsOf(url.searchParams);
        return await answer(req, { ...given, ...context.params }, url);
      } catch (error) {
        if (error instanceof BadRequest) return errorPage(error.status, error.message);
        throw error;
      }
    });
  };

  const goOn = async (session: Session, unsent: Unsent, next: string): Promise<Response> => {
    const visit = { ...desk, session, method: "POST", fields: unsent.fields };
    const again = routes.find(([method, path]) => `${method} ${path}` === unsent.route)?.[3];
    return again ? shown(again)(visit) : notDone(visit, next, SIGNED_OUT);
  };
  on("POST", PAGE_PATHS.now, ({ headers }, fields) => signIn(desk, headers, fields, goOn));
  on("POST", PAGE_PATHS.signOut, async ({ headers }) =>
    seeOther(PAGE_PATHS.now, { "set-cookie": await sessions.end(headers) }),
  );

  for (const [method, path, handler, again] of routes) {
    on(method, path, async (request, fields, { pathname, search }) => {
      const session = await sessions.find(request.headers);
      if (!session) {
        const waits = method === "POST" || again;
        const unsent = { route: `${method} ${path}`, fields: again ? fields : {} };
        return signInPage(pathname + search, waits ? unsent : undefined);
      }
      const visit = { ...desk, session, method: request.method, fields };
      if (method === "GET") return shown(handler)(visit);
      const decline: Handler = async () => notDone(visit, pathname, SENT_BEFORE);
      return tickets.once(path, visit, shown(handler), shown(again ?? decline));
    });
    // An address that only takes forms leads up to the page that holds them.
    if (!routes.some((other) => other[0] === "GET" && other[1] === path)) {
      on("GET", path, (_, __, { pathname }) => seeOther(pathname.replace(/(?!^)\/?[^/]+\/?$/, "")));
    }
  }
}
