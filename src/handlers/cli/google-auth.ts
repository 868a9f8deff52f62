import type { Input } from "../../../schema/commands/all.js";
import { type Config, loadConfig } from "../../runtime/config.js";
import { Refusal } from "../../runtime/errors.js";
import { DocsClient } from "../../runtime/mirror/docs-client.js";
import { docUrl } from "../../runtime/mirror/status.js";
import { obtainRefreshToken } from "../google-consent.js";
import { agrees } from "./confirm.js";

const DOC_TITLE = "Apocrypha";

async function offerDoc(config: Config): Promise<void> {
  if (!(await agrees("\nGOOGLE_DOC_ID is not set. Create a Doc for the mirror?", "y"))) {
    return console.log(
      "\nMake a blank Doc at https://docs.new and set GOOGLE_DOC_ID to its address.",
    );
  }
  const id = await new DocsClient(config).create(DOC_TITLE);
  console.log(`\nCreated ${docUrl(id)}\nAdd this line too:\n\nGOOGLE_DOC_ID=${id}`);
}

export async function googleAuth({ port }: Input<"google-auth">): Promise<void> {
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
}
