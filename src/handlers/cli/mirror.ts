import { CONSENT } from "../../../schema/mirror.js";
import { type Config, loadConfig } from "../../runtime/config.js";
import { Refusal } from "../../runtime/errors.js";
import { requireSetUp } from "../../runtime/jobs/status.js";
import { DocsClient } from "../../runtime/mirror/docs-client.js";
import { docUrl, MIRROR_SETTINGS, mirrorStatus } from "../../runtime/mirror/status.js";
import { Mirror } from "../../runtime/mirror/sync.js";
import { obtainRefreshToken } from "../google-consent.js";
import { describeMirror } from "../health/jobs.js";
import { row, rowsOf } from "./health.js";
import { agrees, type Handler, report } from "./terminal.js";

const DOC_TITLE = "Apocrypha";

export const mirror: Handler<"mirror"> = async ({ config, store }, options) => {
  requireSetUp(config, MIRROR_SETTINGS);
  const { writes, saved, problem } = await new Mirror(config, store).sync(options);
  const status = mirrorStatus(config, (await store.view()).count);
  if (problem && problem.kind !== status.problem?.kind) status.problem = problem;
  report(options, { ok: !problem, ...status, writes, saved }, [
    ...rowsOf({ check: "mirror", ...describeMirror(status) }),
    row("Doc", status.url ?? ""),
    ...saved.map((name) => row("Saved", `${name}, in ${store.dir}`)),
  ]);
};

async function offerDoc(config: Config): Promise<void> {
  if (!(await agrees("\nGOOGLE_DOC_ID is not set. Create a Doc for the mirror?", "y"))) {
    return console.log(
      "\nMake a blank Doc at https://docs.new and set GOOGLE_DOC_ID to its address.",
    );
  }
  const id = await new DocsClient(config).create(DOC_TITLE);
  console.log(`\nCreated ${docUrl(id)}\nAdd this line too:\n\nGOOGLE_DOC_ID=${id}`);
}

export const googleAuth: Handler<"google-auth"> = async ({ port = CONSENT.port }) => {
  const config = loadConfig(process.env);
  const { GOOGLE_CLIENT_ID, GOOGLE_CLIENT_SECRET, GOOGLE_DOC_ID } = config;
  if (!GOOGLE_CLIENT_ID || !GOOGLE_CLIENT_SECRET) {
    throw new Refusal(
      "Set GOOGLE_CLIENT_ID and GOOGLE_CLIENT_SECRET to those of a Desktop client from Google Cloud. docs/mirror.md has the steps.",
    );
  }
  const GOOGLE_REFRESH_TOKEN = await obtainRefreshToken(config, port, (url) => {
    console.log("Publish the consent screen to Production first, or the token dies in 7 days.");
    console.log(`Then open this address in a browser on this computer:\n\n${url}\n`);
  });
  const lines = { GOOGLE_CLIENT_ID, GOOGLE_CLIENT_SECRET, GOOGLE_REFRESH_TOKEN, GOOGLE_DOC_ID };
  console.log("Put these lines in the server's environment file, then restart it:\n");
  for (const [name, value] of Object.entries(lines)) if (value) console.log(`${name}=${value}`);
  if (!GOOGLE_DOC_ID) await offerDoc({ ...config, GOOGLE_REFRESH_TOKEN });
};
