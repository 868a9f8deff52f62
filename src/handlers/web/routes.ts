// What happens to every request before its handler: who sent it, from where, and is it well formed.
import type { H3, H3Event } from "h3/node";
import { pageRoutes, type RouteName, signInRoutes } from "../../../schema/screens/routes.js";
import { jsonFiles } from "../../../schema/side-files.js";
import { describeIssues } from "../../../schema/values.js";
import { Sessions } from "../../runtime/auth/session.js";
import { SideFile } from "../../runtime/disk/side-file.js";
import { fieldsOf, isCrossSite, readFields } from "../../runtime/http/forms.js";
import { Verifier } from "../../runtime/store/damage/verify.js";
import { Catalogue } from "./memories/listing.js";
import { notDone } from "./parts/forms.js";
import { errorPage, seeOther } from "./parts/layout.js";
import { pathTo } from "./parts/paths.js";
import { BadRequest, type PageContext, refusalBox, type Site } from "./requests/context.js";
import { frame, tabOf } from "./requests/frame.js";
import { FIND_PRIVATE_PATH, PRIVATE_PATH, underPath } from "./requests/private-path.js";
import { type Fields, Replies, type Reply } from "./requests/replies.js";
import { signInPage } from "./requests/sign-in.js";
import { HANDLERS } from "./table.js";

type AnyHandler = (context: PageContext, input: unknown) => Reply | Promise<Reply>;

async function readUpload(request: Request): Promise<Fields> {
  const parts = await request.formData().catch((error: unknown) => {
    throw error instanceof TypeError ? new BadRequest("The upload broke off. Try again.") : error;
  });
  return fieldsOf(parts);
}

/** Without the private path, and without the outcome that was shown there. */
function addressOf({ pathname, searchParams }: URL): string {
  const query = new URLSearchParams([...searchParams].filter(([name]) => name !== "done"));
  const path = pathname.replace(PRIVATE_PATH, "") || "/";
  return query.size > 0 ? `${path}?${query.toString()}` : path;
}

function refused(context: PageContext, error: unknown): Reply {
  const isRequest = error instanceof BadRequest;
  const from = context.request.headers.get("referer") ?? "";
  if (isRequest && context.fields.form_id && URL.canParse(from)) {
    return notDone(addressOf(new URL(from)), `Nothing was done: ${error.message}`);
  }
  const status = isRequest ? error.status : 503;
  return { title: "That did not work", status, body: refusalBox(context, error) };
}

async function handle(name: RouteName, context: PageContext): Promise<Reply> {
  const { input, path } = pageRoutes[name];
  const parsed = input.safeParse(context.fields);
  if (!parsed.success) throw new BadRequest(describeIssues(parsed.error));
  const reply = await (HANDLERS[name] as AnyHandler)(context, parsed.data);
  return "title" in reply ? { tab: tabOf(path), ...reply } : reply;
}

async function answer(name: RouteName, context: PageContext): Promise<Response> {
  const { sessions, replies, request, fields, address } = context;
  const { method, path, isDownload } = pageRoutes[name];
  if (name in signInRoutes) return replies.redirect(await handle(name, context));
  const act = (): Promise<Reply> =>
    handle(name, context).catch((error: unknown) => refused(context, error));
  const isSignedIn = await sessions.isSignedIn(request.headers);
  if (method === "POST" && fields.form_id) {
    if (isSignedIn) return replies.once(path, fields, act);
    const again = await replies.secondTap(path, fields);
    return again ?? seeOther(pathTo("signInToGoOn", { waiting: replies.waiting.put(act) }));
  }
  if (!isSignedIn) {
    const next = isDownload ? pathTo("health") : address;
    return signInPage({ next, scripts: [FIND_PRIVATE_PATH] });
  }
  const reply = await act();
  return "title" in reply ? frame(context, reply) : replies.redirect(reply);
}

export function mountOwnerPage(app: H3, site: Site, accessKey: string): void {
  const { origin, services } = site;
  const { config, log, store } = services;
  const shared = {
    ...site,
    sessions: new Sessions(config.MEMORY_DIR, origin, accessKey, log),
    replies: new Replies(store),
    catalogue: new Catalogue(),
    lastLook: new SideFile(config.MEMORY_DIR, jsonFiles.lastLook),
    verifier: new Verifier(store),
  };

  async function respond(name: RouteName, event: H3Event): Promise<Response> {
    const { req: request, url } = event;
    const isPost = request.method === "POST";
    if (isPost && isCrossSite(request, origin)) {
      return errorPage(403, "That form came from another site, so nothing was done.");
    }
    const isUpload = isPost && request.headers.get("content-type")?.startsWith("multipart/");
    try {
      const sent = await (isUpload ? readUpload(request) : readFields(event));
      const fields = { ...sent, ...event.context.params };
      return await answer(name, { ...shared, request, address: addressOf(url), fields });
    } catch (error) {
      if (error instanceof BadRequest) return errorPage(error.status, error.message);
      throw error;
    }
  }

  for (const name of Object.keys(pageRoutes) as RouteName[]) {
    const { method, path } = pageRoutes[name];
    app.on(method, path, (event) => respond(name, event));
    app.on(method, `/at/:privatePath${path}`, async (event) => {
      const [base = ""] = PRIVATE_PATH.exec(event.url.pathname) ?? [];
      return underPath(base, await respond(name, event));
    });
  }
}
