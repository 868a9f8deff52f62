import { expect, test } from "vitest";
import { expectRefusal, oauthServer, stopClock } from "../../support/oauth-server.js";

const DAY = 86_400;

async function connected(env = {}) {
  const pass = stopClock();
  const server = await oauthServer(undefined, env);
  const { client, tokens } = await server.signIn();
  const again = (from, fields = {}) => server.refresh(client, from.refresh_token, fields);
  const rotate = async (from) => {
    const response = await again(from);
    expect(response.status).toBe(200);
    return response.json();
  };
  return { ...server, client, tokens, pass, again, rotate };
}

test("each refused exchange names its reason and leaves the code usable, once", async () => {
  const { newClient, codeFor, redeem, statusWith } = await oauthServer();
  const client = await newClient({ token_endpoint_auth_method: "client_secret_post" });
  const other = await newClient();
  const code = await codeFor(client);
  for (const [fields, status, error, reason] of [
    [{ grant_type: undefined }, 400, "invalid_request", /grant_type' is required/],
    [{ grant_type: "password" }, 400, "unsupported_grant_type", /authorization_code/],
    [{ client_id: "nobody" }, 401, "invalid_client", /unknown/],
    [{ client_secret: undefined }, 401, "invalid_client", /missing or wrong/],
    [{ client_secret: "wrong" }, 401, "invalid_client", /missing or wrong/],
    [{ client_id: other.client_id }, 400, "invalid_grant", /code is unknown/],
    [{ code: `${code}x` }, 400, "invalid_grant", /code is unknown/],
    [{ code_verifier: undefined }, 400, "invalid_request", /code_verifier is required/],
    [{ code_verifier: "short" }, 400, "invalid_grant", /43 to 128/],
    [{ code_verifier: "a".repeat(43) }, 400, "invalid_grant", /does not match/],
    [{ redirect_uri: "https://a.example/" }, 400, "invalid_grant", /redirect_uri/],
    [{ resource: "https://a.example/mcp" }, 400, "invalid_target", /resource/],
  ]) {
    await expectRefusal(redeem(client, code, fields), status, error, reason);
  }
  const authorization = `Basic ${btoa(`${other.client_id}:`)}`;
  const mixed = await redeem(client, code, {}, { authorization });
  expect(mixed.headers.get("www-authenticate")).toMatch(/^Basic/);
  await expectRefusal(mixed, 401, "invalid_client", /different clients/);

  const tokens = await (await redeem(client, code)).json();
  expect(await statusWith(tokens.access_token)).toBe(200);
  await expectRefusal(redeem(client, code), 400, "invalid_grant", /already used/);
  expect(await statusWith(tokens.access_token)).toBe(401);
});

test("a code lasts five minutes, and only one of parallel exchanges gets tokens", async () => {
  const { client, codeFor, redeem, pass } = await connected();
  const [early, late] = [await codeFor(client), await codeFor(client)];
  pass(299);
  const raced = await Promise.all([1, 2, 3].map(() => redeem(client, early)));
  expect(raced.filter(({ ok }) => ok)).toHaveLength(1);
  pass(1);
  await expectRefusal(redeem(client, late), 400, "invalid_grant", /expired/);
});

test("an access token survives a refresh and lasts an hour", async () => {
  const { tokens, rotate, statusWith, pass } = await connected();
  await rotate(await rotate(tokens));
  pass(3599);
  expect(await statusWith(tokens.access_token)).toBe(200);
  pass(1);
  expect(await statusWith(tokens.access_token)).toBe(401);
});

test("parallel refreshes all succeed, and every sibling outlives the grace", async () => {
  const { tokens, rotate, statusWith, pass } = await connected();
  const siblings = await Promise.all([1, 2, 3, 4].map(() => rotate(tokens)));
  expect(new Set(siblings.map(({ refresh_token }) => refresh_token)).size).toBe(4);
  for (const { access_token } of siblings) expect(await statusWith(access_token)).toBe(200);
  pass(DAY);
  for (const sibling of siblings) await rotate(sibling);
});

test.each(["access", "refresh"])(
  "the grace starts when a new %s token is first used, and reuse after it ends the grant",
  async (kind) => {
    const { client, tokens, again, rotate, statusWith, pass, codeFor, redeem } = await connected();
    const otherGrant = await (await redeem(client, await codeFor(client))).json();
    await rotate(tokens);
    // That reply was lost, so days later the old token must still work.
    pass(3 * DAY);
    const next = await rotate(tokens);
    await (kind === "access" ? statusWith(next.access_token) : rotate(next));
    pass(3599);
    const last = await rotate(tokens);
    expect(await statusWith(last.access_token)).toBe(200);
    pass(1);
    await expectRefusal(again(tokens), 400, "invalid_grant", /already used/);
    await expectRefusal(again(next), 400, "invalid_grant", /revoked/);
    expect(await statusWith(last.access_token)).toBe(401);
    await rotate(otherGrant);
  },
);

test("a refused refresh spends nothing, even with no grace", async () => {
  const { tokens, again, rotate, newClient, statusWith } = await connected({
    OAUTH_REFRESH_GRACE_SECONDS: "0",
  });
  const next = await rotate(tokens);
  const { client_id } = await newClient();
  await expectRefusal(again(next, { client_id }), 400, "invalid_grant", /unknown/);
  await expectRefusal(again(next, { resource: "urn:x" }), 400, "invalid_target", /resource/);
  await expectRefusal(again({ refresh_token: next.access_token }), 400, "invalid_grant", /unknown/);
  expect(await statusWith(next.refresh_token)).toBe(401);
  await rotate(tokens);
  await rotate(next);
  await expectRefusal(again(tokens), 400, "invalid_grant", /already used/);
});

test("a grant lives as long as it is refreshed within 90 days", async () => {
  const { tokens, again, rotate, pass } = await connected();
  let held = tokens;
  for (let quarter = 0; quarter < 5; quarter++) {
    pass(90 * DAY - 1);
    held = await rotate(held);
  }
  pass(90 * DAY);
  await expectRefusal(again(held), 400, "invalid_grant", /expired/);
});

test("a client can revoke its own tokens and nobody else's", async () => {
  const { client, tokens, revoke, newClient, statusWith, rotate } = await connected();
  expect((await revoke(await newClient(), tokens.refresh_token)).status).toBe(200);
  expect((await revoke(client, "unknown")).status).toBe(200);
  await expectRefusal(
    revoke({ client_id: "nobody" }, tokens.access_token),
    401,
    "invalid_client",
    /unknown/,
  );
  expect(await statusWith(tokens.access_token)).toBe(200);
  await revoke(client, tokens.access_token);
  expect(await statusWith(tokens.access_token)).toBe(401);
  const next = await rotate(tokens);
  await revoke(client, next.refresh_token);
  expect(await statusWith(next.access_token)).toBe(401);
});
