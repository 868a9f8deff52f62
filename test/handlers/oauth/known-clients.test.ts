// Each client's published way of signing in, replayed.
import { expect, test } from "vitest";
import { answerOf, CALLBACK } from "../../support/oauth.js";
import { checkedFetch, oauthServer } from "../../support/oauth-server.js";

const CURSOR = [
  "cursor://anysphere.cursor-mcp/oauth/callback",
  "http://localhost:8787/callback",
  "https://www.cursor.com/agents/mcp/oauth/callback",
];
const VS_CODE = [
  "http://127.0.0.1:33418/",
  "https://vscode.dev/redirect",
  "http://127.0.0.1/",
  "https://insiders.vscode.dev/redirect",
];
const native = { application_type: "native" };

test.each([
  {
    name: "Claude",
    uris: [CALLBACK, "https://claude.com/api/mcp/auth_callback"],
    metadata: {
      token_endpoint_auth_method: "client_secret_post",
      grant_types: [
        "authorization_code",
        "refresh_token",
        "urn:ietf:params:oauth:grant-type:jwt-bearer",
      ],
    },
    query: { scope: "apocrypha offline_access", prompt: "consent" },
  },
  {
    name: "Claude Code",
    uris: ["http://localhost/callback", "http://127.0.0.1/callback"],
    used: ["http://localhost:51234/callback", "http://127.0.0.1:51235/callback"],
    resource: "/",
  },
  {
    name: "ChatGPT",
    uris: [
      "https://chatgpt.com/connector_platform_oauth_redirect",
      "https://chatgpt.com/connector/oauth/a1B2",
    ],
    query: { ui_locales: "ko-KR", id_token_hint: "x", state: "é +&=%\n".repeat(300) },
  },
  { name: "Codex", uris: ["http://127.0.0.1:1455/callback/Xy_1"], metadata: native, resource: "" },
  { name: "Cursor", uris: CURSOR, metadata: { application_type: "web", logo_uri: null } },
  {
    name: "VS Code",
    uris: VS_CODE,
    used: [...VS_CODE, "http://127.0.0.1:59656/"],
    metadata: {
      ...native,
      grant_types: ["authorization_code", "urn:ietf:params:oauth:grant-type:device_code"],
    },
  },
  {
    name: "Inspector",
    uris: ["http://localhost:6274/oauth/callback", "http://127.0.0.1:6276/oauth/callback"],
    metadata: { ...native, scope: "" },
    query: { scope: "" },
    resource: "/mcp/",
  },
  {
    name: "mcp-remote",
    uris: ["http://localhost:3335/oauth/callback", "http://[::1]/oauth/callback"],
    used: ["http://localhost:49150/oauth/callback", "http://[::1]:49150/oauth/callback"],
    query: { scope: "openid email profile" },
  },
])("$name signs in and refreshes", async ({ name, uris, used = uris, metadata, query, ...row }) => {
  const server = await oauthServer();
  const resource = server.base.toUpperCase() + (row.resource ?? "/mcp");
  const client = await server.newClient({ client_name: name, redirect_uris: uris, ...metadata });
  expect(client.grant_types).toEqual(["authorization_code", "refresh_token"]);
  expect(client.client_secret_expires_at).toBe(name === "Claude" ? 0 : undefined);
  expect("client_secret" in client).toBe(name === "Claude");
  for (const redirect_uri of used) {
    const approved = await server.approve(
      server.authorizeUrl(client, { redirect_uri, resource, ...query }),
    );
    expect(approved.status).toBe(303);
    expect(approved.headers.get("location").split("?")[0]).toBe(redirect_uri);
    const { code, ...rest } = answerOf(approved);
    expect(rest).toEqual({ state: query?.state ?? "xyz", iss: server.base });
    const response = await server.redeem(client, code, { redirect_uri, resource });
    expect(response.headers.get("cache-control")).toBe("no-store");
    const tokens = await response.json();
    expect(tokens).toMatchObject({ scope: "apocrypha", expires_in: 3600 });
    const next = await (await server.refresh(client, tokens.refresh_token)).json();
    expect(await server.statusWith(next.access_token)).toBe(200);
  }
});

test("discovery names the public origin at every path that clients try", async () => {
  const { base } = await oauthServer(undefined, { MCP_PUBLIC_HOSTNAME: "memory.example.com" });
  const origin = "https://memory.example.com";
  const headers = { "x-forwarded-host": "other.example" };
  const read = async (path) =>
    (await checkedFetch(`${base}/.well-known/${path}`, { headers })).json();
  for (const suffix of ["", "/mcp"]) {
    expect(await read(`oauth-protected-resource${suffix}`)).toMatchObject({
      resource: `${origin}/mcp`,
      authorization_servers: [origin],
      scopes_supported: ["apocrypha"],
    });
    const document = await read(`oauth-authorization-server${suffix}`);
    expect(await read(`openid-configuration${suffix}`)).toEqual(document);
    expect(document).toMatchObject({
      issuer: origin,
      token_endpoint: `${origin}/token`,
      scopes_supported: ["apocrypha", "offline_access"],
      code_challenge_methods_supported: ["S256"],
      token_endpoint_auth_methods_supported: ["none", "client_secret_post", "client_secret_basic"],
      client_id_metadata_document_supported: true,
      authorization_response_iss_parameter_supported: true,
    });
  }
});

test("a browser client may call discovery and the endpoints, and read a refusal", async () => {
  const { base, post } = await oauthServer();
  const origin = "http://localhost:6274";
  const headers = {
    origin,
    "access-control-request-method": "POST",
    "access-control-request-headers": "content-type",
  };
  for (const path of [
    "/.well-known/oauth-authorization-server",
    "/register",
    "/token",
    "/revoke",
  ]) {
    const response = await fetch(base + path, { method: "OPTIONS", headers });
    expect(response.status).toBe(204);
    expect(response.headers.get("access-control-allow-origin")).toBe("*");
    expect(response.headers.get("access-control-allow-headers")).toBe("content-type");
    expect(response.headers.has("access-control-allow-credentials")).toBe(false);
  }
  expect((await post("/token", {}, { origin })).headers.get("access-control-allow-origin")).toBe(
    "*",
  );
});
