import { expect, test } from "vitest";
import { answerOf, CALLBACK } from "../../support/oauth.js";
import { expectRefusal, oauthServer, stopClock } from "../../support/oauth-server.js";
import { ACCESS_KEY, TOKEN } from "../../support/process.js";

async function asking(metadata = {}) {
  const server = await oauthServer();
  const client = await server.newClient(metadata);
  const url = server.authorizeUrl(client);
  return { ...server, client, url, submit: await server.formAt(url) };
}

test("registration refuses unsafe redirect URIs and what is past a limit", async () => {
  const { register } = await oauthServer();
  const long = (length) => ["https://a.example/".padEnd(length, "a")];
  const many = (length) => Array.from({ length }, () => CALLBACK);
  const unsafe = [
    "javascript:alert(1)",
    "data:text/html,x",
    "file:///x",
    "http://a.example/cb",
    "http://localhost.a.example/cb",
    "http://localhost:80@a.example/",
    "https://claude.ai@a.example/",
    "https://a.example/#x",
    "https://a.example/\r\nx: y",
    "/cb",
  ];
  for (const [redirect_uris, reason] of [
    ...unsafe.map((uri) => [[CALLBACK, uri], /must be an https/]),
    [undefined, /is required/],
    [[], /must hold a URI/],
    [many(21), /at most 20/],
    [long(2001), /at most 2000/],
  ]) {
    await expectRefusal(register({ redirect_uris }), 400, "invalid_redirect_uri", reason);
  }
  for (const [metadata, reason] of [
    [{ client_name: "a".repeat(201) }, /at most 200/],
    [{ client_name: `a${"\u0301\u0316".repeat(15_000)}` }, /at most 200/],
    [{ token_endpoint_auth_method: "private_key_jwt" }, /must be one of none/],
  ]) {
    await expectRefusal(register(metadata), 400, "invalid_client_metadata", reason);
  }
  await expectRefusal(register({ extra: "a".repeat(65_536) }), 413, "too_large", /65536/);
  for (const redirect_uris of [many(20), long(2000)]) {
    expect((await register({ redirect_uris, client_name: "한".repeat(200) })).status).toBe(201);
  }
});

test("nothing is redirected until the client and its URI are verified", async () => {
  const { client, url, open, authorizeUrl } = await asking({
    redirect_uris: [CALLBACK, "http://localhost/cb"],
  });
  const strange = [
    `${CALLBACK}/x`,
    `${CALLBACK}?x`,
    "https://claude.ai:8443/api/mcp/auth_callback",
    "http://127.0.0.1/cb",
    "http://localhost:99999/cb",
    undefined,
  ];
  for (const [address, reason] of [
    [authorizeUrl(client, { client_id: "nobody" }), "not registered here"],
    [authorizeUrl(client, { client_id: "http://localhost/id.json" }), "not registered here"],
    [authorizeUrl(client, { client_id: `${client.client_id}A` }), "not registered here"],
    ...strange.map((redirect_uri) => [
      authorizeUrl(client, { redirect_uri }),
      "not one that this client registered",
    ]),
    [`${url}&redirect_uri=https://a.example`, "each field once"],
    [authorizeUrl(client, { state: "s".repeat(4097) }), "at most 4096"],
  ]) {
    const response = await open(address);
    expect([response.status, response.headers.get("location")]).toEqual([400, null]);
    expect(await response.text()).toContain(reason);
  }
  expect((await open(authorizeUrl(client, { state: "s".repeat(4096) }))).status).toBe(200);
});

test("other faults and a denial go back to the client, with state and iss", async () => {
  const { base, client, open, authorizeUrl, submit } = await asking({
    redirect_uris: [`${CALLBACK}?own=1`],
  });
  const ask = (query) => open(authorizeUrl(client, query));
  for (const [response, error, reason] of [
    [await ask({ response_type: "token" }), "unsupported_response_type", /must be code/],
    [await ask({ code_challenge: undefined }), "invalid_request", /code_challenge must/],
    [await ask({ code_challenge_method: "plain" }), "invalid_request", /S256/],
    [await ask({ code_challenge_method: undefined }), "invalid_request", /S256/],
    [await ask({ resource: "https://a.example/mcp" }), "invalid_target", /resource must/],
    [await submit({ decision: "deny", access_key: "" }), "access_denied", /denied/],
  ]) {
    const error_description = expect.stringMatching(reason);
    expect(answerOf(response)).toEqual({
      own: "1",
      error,
      error_description,
      state: "xyz",
      iss: base,
    });
  }
});

test("the page escapes the name, forbids framing and leaves redirects and pop-ups free", async () => {
  const { url, open } = await asking({ client_name: '<img src=x>\u202e\u001b"' });
  const response = await open(url);
  expect(await response.text()).toContain("&lt;img src=x&gt; &quot;</bdi>");
  const headers = Object.fromEntries(response.headers);
  expect(headers["content-security-policy"]).toMatch(/default-src 'none'.*frame-ancestors 'none'/);
  expect(headers["content-security-policy"]).not.toMatch(/form-action|unsafe/);
  expect(headers).toMatchObject({ "referrer-policy": "same-origin", "cache-control": "no-store" });
  expect(headers).not.toHaveProperty("cross-origin-opener-policy");
});

test("only the access key approves, from our own page, as often as it is submitted", async () => {
  const { base, client, url, submit, formAt, redeem, statusWith } = await asking();
  const second = await formAt(url);
  for (const access_key of ["", "wrong", TOKEN]) {
    const response = await submit({ access_key });
    expect(response.status).toBe(403);
    expect(await response.text()).toContain("not the access key");
  }
  for (const origin of ["https://a.example", "null"]) {
    expect(await (await submit({}, { origin })).text()).toContain("another site");
  }
  const hidden = (site) => submit({}, { origin: "null", "sec-fetch-site": site });
  for (const site of ["cross-site", "same-site"]) expect((await hidden(site)).status).toBe(403);
  expect((await submit({}, { "sec-fetch-site": "same-site" })).status).toBe(403);
  expect(await (await submit({ request: "x" })).text()).toContain("form is incomplete");
  const answers = [
    await submit({ access_key: ` ${ACCESS_KEY} ` }, { origin: base }),
    await submit(),
    await hidden("same-origin"),
    await second(),
  ];
  for (const answer of answers)
    expect((await redeem(client, answerOf(answer).code)).status).toBe(200);
  expect(await statusWith(ACCESS_KEY)).toBe(401);
});

test("ten wrong keys, even at once, stop that address alone for 15 minutes", async () => {
  const pass = stopClock();
  const { submit } = await asking();
  const from = (address) => ({ "x-forwarded-for": address });
  const guesses = await Promise.all(
    Array.from({ length: 25 }, (_, n) =>
      submit({ access_key: "wrong" }, from(`10.0.0.${n}, 192.0.2.1`)),
    ),
  );
  expect(guesses.filter(({ status }) => status === 403)).toHaveLength(10);
  expect(guesses.filter(({ status }) => status === 429)).toHaveLength(15);
  expect((await submit({}, from("192.0.2.2"))).status).toBe(303);
  pass(899);
  const held = await submit({}, from("192.0.2.1"));
  expect([held.status, held.headers.get("retry-after")]).toEqual([429, "1"]);
  pass(1);
  expect((await submit({}, from("192.0.2.1"))).status).toBe(303);
});
