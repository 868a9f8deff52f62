// The loopback OAuth flow that gets the mirror its refresh token.
import { randomBytes } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { H3 } from "h3/node";
import { LOOPBACK } from "../../schema/settings.js";
import { CONSENT } from "../../schema/mirror.js";
import { isSameSecret } from "../runtime/auth/tokens.js";
import type { Config } from "../runtime/config.js";
import { Refusal } from "../runtime/errors.js";
import { listen } from "../runtime/http/listen.js";
import type { JobFailure } from "../runtime/jobs/problem.js";
import { askGoogle, type OAuthClient, oauthClient } from "../runtime/mirror/google.js";

const AGAIN = "run this command again";

type AuthUrlOptions = NonNullable<Parameters<OAuthClient["generateAuthUrl"]>[0]>;

function callbackApp(state: string, onAnswer: (query: URLSearchParams) => void): H3 {
  return new H3().get(CONSENT.path, ({ url: { searchParams } }) => {
    // Any web page can send a browser here, so a stranger's request must not end the wait.
    if (!isSameSecret(searchParams.get("state") ?? "", state)) {
      return new Response("This is not the request that the terminal printed.", { status: 400 });
    }
    onAnswer(searchParams);
    return new Response("You can close this tab. The terminal shows the result.");
  });
}

/** `onListening` must send the owner to Google. */
async function awaitCode(
  port: number,
  onListening: (redirectUri: string, state: string) => void,
): Promise<{ code: string; redirectUri: string }> {
  const state = randomBytes(24).toString("base64url");
  const answers = new EventEmitter();
  const app = callbackApp(state, (query) => answers.emit("answer", query));
  const listener = await listen(port, () => app).catch(() => {
    throw new Refusal(
      `Port ${port} is in use or cannot be opened. Stop what holds it (rclone uses ${CONSENT.port} too), or ${AGAIN} with --port 0 for any free one.`,
    );
  });
  const redirectUri = `http://${LOOPBACK}:${listener.port}${CONSENT.path}`;
  onListening(redirectUri, state);
  const signal = AbortSignal.timeout(CONSENT.waitMinutes * 60_000);
  const [query] = (await once(answers, "answer", { signal }).catch(() => [])) as [URLSearchParams?];
  await listener.close();
  const code = query?.get("code");
  if (code) return { code, redirectUri };
  if (!query) throw new Refusal(`No answer came in ${CONSENT.waitMinutes} minutes: ${AGAIN}.`);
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
  const { code, redirectUri } = await awaitCode(port, (redirect_uri, state) =>
    show(
      client.generateAuthUrl({
        redirect_uri,
        state,
        scope: CONSENT.scope,
        access_type: "offline",
        prompt: "consent",
        code_challenge: codeChallenge,
        code_challenge_method: "S256" as AuthUrlOptions["code_challenge_method"],
      }),
    ),
  );
  const { tokens } = await askGoogle(() =>
    client.getToken({ code, codeVerifier, redirect_uri: redirectUri }),
  ).catch((failure: JobFailure) => {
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
