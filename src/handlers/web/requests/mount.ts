// What happens to every request before its handler: who sent it, from where, and is it well formed.
import type { H3, H3Event } from "h3/node";
import type { PageRoute } from "../../../../schema/screens/route.js";
import { ownerRoutes, pageRoutes } from "../../../../schema/screens/routes.js";
import { describeIssues } from "../../../../schema/values.js";
import { Sessions } from "../../../runtime/auth/session.js";
import { fieldsOf, isCrossSite, readForm } from "../../../runtime/http/forms.js";
import { commandPrefix } from "../../../runtime/invocation.js";
import { Verifier } from "../../../runtime/store/damage/verify.js";
import { Catalogue } from "../memories/catalogue.js";
import { News } from "../now/last-look.js";
import { buttonLink, refusalBox, row } from "../parts/boxes.js";
import { notDone } from "../parts/forms.js";
import { html } from "../parts/html.js";
import { errorPage, seeOther } from "../parts/layout.js";
import { pathTo } from "../parts/paths.js";
import { BadRequest, type Handlers, type PageContext, type Site } from "./context.js";
import { frame } from "./frame.js";
import { FIND_PRIVATE_PATH, PRIVATE_PATH, underPath } from "./private-path.js";
import { Replies, Shelf } from "./replies.js";
import type { Reply } from "./reply.js";
import { signedOut, signIn, signInPage, signInToGoOn, signOut } from "./sign-in.js";

type Fields = PageContext["fields"];
type OwnerRoute = keyof typeof ownerRoutes;
type AnyHandler = (context: PageContext, input: unknown) => Reply | Promise<Reply>;

const NOT_DONE = "You were signed out, so that was not done. You can do it now.";

/** SameSite does not tell ports or subdomains apart, so the browser's own word is asked too. */
function isForeign(request: Request, origin: string): boolean {
  const site = request.headers.get("sec-fetch-site") ?? "";
  return isCrossSite(request, origin) || site.endsWith("-site");
}

async function readFields({ req, url }: H3Event): Promise<Fields> {
  if (req.method !== "POST") return fieldsOf(url.searchParams);
  if (!req.headers.get("content-type")?.startsWith("multipart/")) return readForm(req);
  const parts = await req.formData().catch((error: unknown) => {
    throw error instanceof TypeError ? new BadRequest("The upload broke off. Try again.") : error;
  });
  const texts = [...parts].filter((part): part is [string, string] => typeof part[1] === "string");
  const files = [...parts].filter(([, value]) => value instanceof File && value.name !== "");
  return { ...fieldsOf(new URLSearchParams(texts)), ...Object.fromEntries(files) };
}

function parse<Input>({ input }: PageRoute<Input>, fields: Fields): Input {
  const parsed = input.safeParse(fields);
  if (!parsed.success) throw new BadRequest(describeIssues(parsed.error));
  return parsed.data;
}

/** Without the private path, and without the outcome that was shown there. */
function addressOf({ pathname, searchParams }: URL): string {
  const query = new URLSearchParams([...searchParams].filter(([name]) => name !== "done"));
  return (
    (pathname.replace(PRIVATE_PATH, "") || "/") + (query.size > 0 ? `?${query.toString()}` : "")
  );
}

function refused(context: PageContext, error: unknown): Reply {
  const isRequest = error instanceof BadRequest;
  const from = context.request.headers.get("referer") ?? "";
  if (isRequest && context.fields.form_id && URL.canParse(from)) {
    return notDone(addressOf(new URL(from)), `Nothing was done: ${error.message}`);
  }
  const way = isRequest
    ? buttonLink(pathTo("now"), "Back to Now")
    : buttonLink(pathTo("health"), "See Health");
  return {
    title: "That did not work",
    status: isRequest ? error.status : 503,
    body: html`${refusalBox(context, error)}${row(way)}`,
  };
}

export function mountRoutes(
  app: H3,
  site: Site,
  accessKey: string,
  handlers: Handlers<typeof ownerRoutes>,
): void {
  const { origin, services } = site;
  const { config, log, store } = services;
  const sessions = new Sessions({ dir: config.MEMORY_DIR, origin, accessKey, log });
  const replies = new Replies(store);
  const shared = {
    ...site,
    sessions,
    replies,
    commandPrefix: commandPrefix(config),
    catalogue: new Catalogue(),
    news: new News(config.MEMORY_DIR),
    verifier: new Verifier(store),
  };
  /** Forms that were sent while signed out. */
  const waitingForms = new Shelf<{ name: OwnerRoute; fields: Fields }>();

  function on(
    { method, path }: Pick<PageRoute, "method" | "path">,
    answer: (context: PageContext) => Response | Promise<Response>,
  ): void {
    async function respond(event: H3Event): Promise<Response> {
      if (method === "POST" && isForeign(event.req, origin)) {
        return errorPage(403, "That form came from another site, so nothing was done.");
      }
      try {
        const fields = { ...(await readFields(event)), ...event.context.params };
        return await answer({
          ...shared,
          request: event.req,
          address: addressOf(event.url),
          fields,
        });
      } catch (error) {
        if (error instanceof BadRequest) return errorPage(error.status, error.message);
        throw error;
      }
    }
    app.on(method, path, respond);
    app.on(method, `/at/:privatePath${path}`, async (event: H3Event) => {
      const [base = ""] = PRIVATE_PATH.exec(event.url.pathname) ?? [];
      return underPath(base, await respond(event));
    });
  }

  async function run(name: OwnerRoute, context: PageContext): Promise<Reply> {
    try {
      const input = parse<unknown>(ownerRoutes[name], context.fields);
      return await (handlers[name] as AnyHandler)(context, input);
    } catch (error) {
      return refused(context, error);
    }
  }

  async function askToSignIn(
    name: OwnerRoute,
    { fields, address }: PageContext,
  ): Promise<Response> {
    const { method, path, isDownload } = ownerRoutes[name];
    if (method === "GET" || !fields.form_id) {
      const next = isDownload ? pathTo("health") : address;
      return signInPage({ next }, { scripts: [FIND_PRIVATE_PATH] });
    }
    const again = await replies.secondTap(path, fields);
    return (
      again ?? seeOther(pathTo("signInToGoOn", { waiting: waitingForms.put({ name, fields }) }))
    );
  }

  on(pageRoutes.signIn, (context) => {
    const input = parse(pageRoutes.signIn, context.fields);
    return signIn(context, input, async () => {
      if (!input.waiting) return seeOther(input.next);
      const sent = waitingForms.take(input.waiting);
      if (!sent) return replies.redirect(notDone(input.next, NOT_DONE));
      return replies.redirect(await run(sent.name, { ...context, fields: sent.fields }));
    });
  });
  on(pageRoutes.signOut, signOut);
  on(pageRoutes.signedOut, (context) =>
    signedOut(context, parse(pageRoutes.signedOut, context.fields)),
  );
  on(pageRoutes.signInToGoOn, (context) =>
    signInToGoOn(context, parse(pageRoutes.signInToGoOn, context.fields)),
  );

  const routes = Object.entries(ownerRoutes) as [OwnerRoute, PageRoute][];
  for (const [name, route] of routes) {
    on(route, async (context) => {
      const { request, fields } = context;
      if (!(await sessions.isSignedIn(request.headers))) return askToSignIn(name, context);
      if (route.method === "POST" && fields.form_id) {
        return replies.once(route.path, fields, () => run(name, context));
      }
      const reply = await run(name, context);
      return "title" in reply ? frame(context, reply) : replies.redirect(reply);
    });
    // An address that only takes forms leads to Now.
    if (!routes.some(([, { method, path }]) => method === "GET" && path === route.path)) {
      on({ method: "GET", path: route.path }, () => seeOther(pathTo("now")));
    }
  }
}
