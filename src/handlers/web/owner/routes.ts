import type { H3, H3Event } from "h3/node";
import { PAGE_PATHS } from "../../../../schema/page.js";
import { Sessions } from "../../../runtime/auth/session.js";
import { asDiskRefusal, Refusal } from "../../../runtime/errors.js";
import { fieldsOf, isCrossSite, readForm } from "../../../runtime/http/forms.js";
import { html } from "../kit/html.js";
import { errorPage, seeOther } from "../kit/layout.js";
import { access, revoke } from "./access.js";
import { blockPage, confirmForget, coverPage, forget } from "./blocks.js";
import { download } from "./export.js";
import { frame } from "./frame.js";
import { fullCheck, health } from "./health.js";
import { memories } from "./memories.js";
import { memory } from "./memory.js";
import { saveNote } from "./note.js";
import { now } from "./now.js";
import { signIn, signInPage } from "./sign-in.js";
import { BadRequest, type Session, type Site, type Visit } from "./visit.js";
import { notice } from "./words.js";

type Handler = (visit: Visit) => Promise<Response>;
type Answer = (request: Request, fields: object, address: URL) => Promise<Response> | Response;

const ROUTES: ["GET" | "POST", string, Handler][] = [
  ["GET", PAGE_PATHS.now, now],
  ["GET", PAGE_PATHS.cover, coverPage],
  ["GET", PAGE_PATHS.block, blockPage],
  ["GET", PAGE_PATHS.forget, confirmForget],
  ["POST", PAGE_PATHS.forget, forget],
  ["GET", PAGE_PATHS.memories, memories],
  ["POST", PAGE_PATHS.memories, saveNote],
  ["GET", PAGE_PATHS.memory, memory],
  ["GET", PAGE_PATHS.access, access],
  ["POST", PAGE_PATHS.access, revoke],
  ["GET", PAGE_PATHS.health, health],
  ["GET", PAGE_PATHS.verify, fullCheck],
  ["GET", PAGE_PATHS.export, download],
];

/** SameSite does not tell ports or subdomains apart, so the browser's own word is asked too. */
function isForeign(request: Request, origin: string): boolean {
  const site = request.headers.get("sec-fetch-site") ?? "";
  return isCrossSite(request, origin) || site.endsWith("-site");
}

async function show(handler: Handler, visit: Visit): Promise<Response> {
  try {
    return await handler(visit);
  } catch (thrown) {
    const error = asDiskRefusal(thrown);
    if (!(error instanceof Refusal)) throw error;
    const isRequest = error instanceof BadRequest;
    return frame(visit.session, {
      title: "That did not work",
      status: isRequest ? error.status : 503,
      body: html`${notice(error.message)}${!isRequest && html`<p class="more"><a href="${PAGE_PATHS.health}">See Health</a></p>`}`,
    });
  }
}

export function mountOwnerPage(app: H3, site: Site): void {
  const sessions = new Sessions<Session>(site.origin);

  const route = (method: "GET" | "POST", path: string, answer: Answer): void => {
    app.on(method, path, async ({ req, url, context }: H3Event) => {
      if (method === "POST" && isForeign(req, site.origin)) {
        return errorPage(403, "That form came from another site, so nothing was done.");
      }
      const given = method === "POST" ? await readForm(req) : fieldsOf(url.searchParams);
      try {
        return await answer(req, { ...given, ...context.params }, url);
      } catch (error) {
        if (error instanceof BadRequest) return errorPage(error.status, error.message);
        throw error;
      }
    });
  };

  route("POST", PAGE_PATHS.now, ({ headers }, fields) => signIn(site, sessions, headers, fields));
  route("POST", PAGE_PATHS.signOut, ({ headers }) =>
    seeOther(PAGE_PATHS.now, { "set-cookie": sessions.end(headers) }),
  );
  for (const [method, path, handler] of ROUTES) {
    route(method, path, ({ headers }, fields, { pathname, search }) => {
      const session = sessions.find(headers);
      if (session) return show(handler, { ...site, session, fields });
      // Only a post can bring a draft, so that no link can put words in the owner's mouth.
      return signInPage({ ...(handler === saveNote && fields), next: pathname + search });
    });
  }
}
