// The loopback OAuth flow that gets the mirror its refresh token.
import { randomBytes } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { H3 } from "h3/node";
import { LOOPBACK } from "../../../schema/settings.js";
import { CONSENT } from "../../../schema/mirror.js";
import { isSameSecret } from "../../runtime/auth/tokens.js";
import { type Config, loadConfig } from "../../runtime/config.js";
import { Refusal } from "../../runtime/errors.js";
import { listen } from "../../runtime/http/listen.js";
import { DocsClient, type OAuthClient, oauthClient } from "../../runtime/mirror/docs-client.js";
import { failureOf } from "../../runtime/mirror/problems.js";
import { docUrl } from "../../runtime/mirror/status.js";
import { agrees, type Handler } from "./terminal.js";

const DOC_TITLE = "Apocrypha";
const AGAIN = "run this command again";

type AuthUrlOptions = NonNullable<Parameters<OAuthClient["generateAuthUrl"]>[0]>;

function callbackApp(state: string, answers: EventEmitter): H3 {
  return new H3().get(CONSENT.path, ({ url: { searchParams } }) => {
    // Any web page can send a browser here, so a stranger's request must not end the wait.
    if (!isSameSecret(searchParams.get("state") ?? "", state)) {
      return new Response("This is not the request that the terminal printed.", { status: 400 });
    }
    answers.emit("answer", searchParams);
    return new Response("You can close this tab. The terminal shows the result.");
  });
}

async function awaitCode(answers: EventEmitter): Promise<string> {
  const signal = AbortSignal.timeout(CONSENT.waitMinutes * 60_000);
  const [query] = (await once(answers, "answer", { signal }).catch(() => {
    throw new Refusal(`No answer came in ${CONSENT.waitMinutes} minutes: ${AGAIN}.`);
  })) as [URLSearchParams];
  const code = query.get("code");
  if (code) return code;
  const reason = /^\w{1,40}$/.exec(query.get("error") ?? "")?.[0] ?? "no reason given";
  throw new Refusal(
    `Access was denied (${reason}), so there is no token. Check that the consent screen is in Production, ${AGAIN} and allow access.`,
  );
}

export async function obtainRefreshToken(
  config: Config,
  port: number,
  show: (url: string) => void,
): Promise<string> {
  const client = oauthClient(config);
  const { codeVerifier, codeChallenge } = await client.generateCodeVerifierAsync();
  const state = randomBytes(24).toString("base64url");
  const answers = new EventEmitter();
  const listener = await listen(port, () => callbackApp(state, answers)).catch(() => {
    throw new Refusal(
      `Port ${port} is in use or cannot be opened. Stop what holds it (rclone uses ${CONSENT.port} too), or ${AGAIN} with --port 0 for any free one.`,
    );
  });
  const redirect_uri = `http://${LOOPBACK}:${listener.port}${CONSENT.path}`;
  const url = client.generateAuthUrl({
    redirect_uri,
    state,
    scope: CONSENT.scope,
    access_type: "offline",
    prompt: "consent",
    code_challenge: codeChallenge,
    code_challenge_method: "S256" as AuthUrlOptions["code_challenge_method"],
  });
  show(url);
  const code = await awaitCode(answers).finally(listener.close);
  const approval = { code, codeVerifier, redirect_uri };
  const { tokens } = await client.getToken(approval).catch((error: unknown) => {
    const failure = failureOf(error);
    if (failure.problem.kind === "wrongClient") throw failure;
    throw new Refusal(`Google gave no token for the approval. Check the network, then ${AGAIN}.`);
  });
  if (!tokens.scope?.split(" ").includes(CONSENT.scope)) {
    throw new Refusal(`Access to Google Docs was not granted: ${AGAIN} and tick its box.`);
  }
  if (tokens.refresh_token) return tokens.refresh_token;
  throw new Refusal(
    `Google sent no refresh token. Check that the client's type is Desktop app, remove the app at https://myaccount.google.com/permissions and ${AGAIN}.`,
  );
}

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
