// A client and an owner signing in over plain HTTP. It does not import vitest.
import { ACCESS_KEY } from "./process.js";

export const CALLBACK = "https://claude.ai/api/mcp/auth_callback";
/** RFC 7636, appendix B. */
export const VERIFIER = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";
export const CHALLENGE = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM";

function encode(fields: object) {
  return new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== undefined));
}

/** The fields that a redirect carries to the client. */
export function answerOf(response: Response) {
  return Object.fromEntries(new URL(response.headers.get("location") ?? "").searchParams);
}

async function expectJson(pending: Promise<Response>) {
  const response = await pending;
  if (!response.ok) throw new Error(`${response.status} ${await response.text()}`);
  return response.json();
}

/** Each step of signing in. No redirect is followed, so no callback is ever contacted. */
export function oauthSteps(base: string, send: typeof fetch = fetch) {
  const post = (path: string, fields: object, headers = {}) =>
    send(base + path, {
      method: "POST",
      redirect: "manual",
      headers: { "content-type": "application/x-www-form-urlencoded", ...headers },
      body: encode(fields).toString(),
    });
  const credentials = ({ client_id, client_secret }) => ({ client_id, client_secret });

  const register = (metadata = {}) =>
    send(`${base}/register`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({
        client_name: "Claude",
        redirect_uris: [CALLBACK],
        token_endpoint_auth_method: "none",
        ...metadata,
      }),
    });
  const newClient = (metadata = {}) => expectJson(register(metadata));

  const authorizeUrl = (client, query = {}) =>
    `${base}/authorize?${encode({
      response_type: "code",
      client_id: client.client_id,
      redirect_uri: client.redirect_uris[0],
      code_challenge: CHALLENGE,
      code_challenge_method: "S256",
      state: "xyz",
      ...query,
    }).toString()}`;
  const open = (url: string | URL) => send(String(url), { redirect: "manual" });

  /** Loads the approval page, and gives a function that submits its form. */
  const formAt = async (url: string | URL) => {
    const page = await (await open(url)).text();
    const request = /name="request" value="([^"]*)"/.exec(page)?.[1];
    if (!request) throw new Error(`Not the approval page: ${page.split("<main>").at(-1)}`);
    return (fields = {}, headers = {}) =>
      post(
        "/authorize",
        { request, access_key: ACCESS_KEY, decision: "approve", ...fields },
        headers,
      );
  };
  const approve = async (url: string | URL, fields = {}) => (await formAt(url))(fields);
  const codeFor = async (client, query = {}) =>
    answerOf(await approve(authorizeUrl(client, query))).code;

  const redeem = (client, code: string, fields = {}, headers = {}) =>
    post(
      "/token",
      {
        grant_type: "authorization_code",
        code,
        code_verifier: VERIFIER,
        redirect_uri: client.redirect_uris[0],
        ...credentials(client),
        ...fields,
      },
      headers,
    );
  const refresh = (client, refresh_token: string, fields = {}) =>
    post("/token", {
      grant_type: "refresh_token",
      refresh_token,
      ...credentials(client),
      ...fields,
    });
  const revoke = (client, token: string) => post("/revoke", { token, ...credentials(client) });

  /** The status that /mcp gives this token. */
  const statusWith = async (token: string) => {
    const response = await send(`${base}/mcp`, {
      method: "POST",
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" }),
    });
    await response.arrayBuffer();
    return response.status;
  };

  return {
    post,
    register,
    newClient,
    authorizeUrl,
    open,
    formAt,
    approve,
    codeFor,
    redeem,
    refresh,
    revoke,
    statusWith,
  };
}

/** A whole sign-in: registers, approves and exchanges the code. Throws if a step fails. */
export async function signIn(
  base: string,
  { fetch: send = fetch, accessKey = ACCESS_KEY, metadata = {}, query = {} } = {},
) {
  const steps = oauthSteps(base, send);
  const client = await steps.newClient(metadata);
  const approved = await steps.approve(steps.authorizeUrl(client, query), {
    access_key: accessKey,
  });
  if (approved.status !== 303) throw new Error(`The approval got ${approved.status}`);
  const answer = answerOf(approved);
  const tokens = await expectJson(steps.redeem(client, answer.code));
  return { client, answer, tokens };
}
