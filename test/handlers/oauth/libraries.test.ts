// Whole flows, driven by OAuth code that we did not write.
import * as modern from "@modelcontextprotocol/client";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import * as openid from "openid-client";
import { expect, test } from "vitest";
import { answerOf, CALLBACK, CHALLENGE, oauthSteps, VERIFIER } from "../../support/oauth.js";
import { testServer } from "../../support/server.js";

const INFO = { name: "test", version: "1" };

function memoryProvider(method: string) {
  const kept = {};
  const provider = {
    redirectUrl: CALLBACK,
    clientMetadata: {
      client_name: "SDK",
      redirect_uris: [CALLBACK],
      token_endpoint_auth_method: method,
    },
    clientInformation: () => kept.client,
    saveClientInformation: (client) => void (kept.client = client),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => void (kept.tokens = tokens),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => void (kept.verifier = verifier),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (state) => void (kept.discovery = state),
    redirectToAuthorization: (url) => void (kept.url = url),
  };
  return { kept, provider };
}

const sdks = [
  {
    name: "SDK 1.x",
    newClient: () => new Client(INFO),
    Transport: StreamableHTTPClientTransport,
    callback: ({ code }) => code,
  },
  {
    name: "SDK 2",
    newClient: () =>
      new modern.Client(INFO, { versionNegotiation: { mode: { pin: "2026-07-28" } } }),
    Transport: modern.StreamableHTTPClientTransport,
    callback: (answer) => new URLSearchParams(answer),
  },
];
const METHODS = ["none", "client_secret_post", "client_secret_basic"];

test.each(sdks.flatMap((sdk) => METHODS.map((method) => ({ ...sdk, method }))))(
  "$name signs in from the URL alone with $method, and refreshes on a 401",
  async ({ newClient, Transport, callback, method }) => {
    const { base } = await testServer();
    const steps = oauthSteps(base);
    const { kept, provider } = memoryProvider(method);
    const transport = () => new Transport(new URL(`${base}/mcp`), { authProvider: provider });
    const first = transport();
    await expect(newClient().connect(first)).rejects.toThrow(/unauthorized/i);
    await first.finishAuth(callback(answerOf(await steps.approve(kept.url))));

    const client = newClient();
    await client.connect(transport());
    const before = kept.tokens;
    await steps.revoke(kept.client, before.access_token);
    const reply = await client.callTool({
      name: "apocrypha_note",
      arguments: { text: "Rent is 900" },
    });
    expect(reply.content[0].text).toContain("#0");
    expect(kept.tokens.refresh_token).not.toBe(before.refresh_token);
    await client.close();
  },
);

test("openid-client registers, checks iss and state, refreshes and revokes", async () => {
  const { base } = await testServer();
  const steps = oauthSteps(base);
  const config = await openid.dynamicClientRegistration(
    new URL(base),
    { redirect_uris: [CALLBACK], token_endpoint_auth_method: "client_secret_basic" },
    openid.ClientSecretBasic(),
    { algorithm: "oauth2", execute: [openid.allowInsecureRequests] },
  );
  const url = openid.buildAuthorizationUrl(config, {
    redirect_uri: CALLBACK,
    code_challenge: CHALLENGE,
    code_challenge_method: "S256",
    state: "a b&c",
  });
  const callback = new URL((await steps.approve(url)).headers.get("location"));
  const checks = { pkceCodeVerifier: VERIFIER, expectedState: "a b&c" };
  const first = await openid.authorizationCodeGrant(config, callback, checks);
  const second = await openid.refreshTokenGrant(config, first.refresh_token);
  expect(await steps.statusWith(second.access_token)).toBe(200);
  await openid.tokenRevocation(config, second.refresh_token);
  expect(await steps.statusWith(second.access_token)).toBe(401);
  await expect(openid.refreshTokenGrant(config, second.refresh_token)).rejects.toMatchObject({
    error: "invalid_grant",
  });
});
