import { expect, test } from "vitest";
import { OwnerKey } from "../../../src/runtime/auth/owner-key.js";
import { issueTokens, retireRefreshTokens } from "../../../src/runtime/auth/rotation.js";
import { stopClock } from "../../support/oauth-server.js";

function guesser() {
  const key = new OwnerKey("right");
  const guess = (address: string, given = "wrong") =>
    key.check(given, new Headers({ "x-forwarded-for": address }))?.kind;
  const exhaust = (address: string) => Array.from({ length: 10 }, () => guess(address));
  return { guess, exhaust };
}

test.each([
  ["2001:db8:0:1::1", "2001:0DB8:0000:0001:ffff:2:3:4", "throttled"],
  ["2001:db8::1", "2001:db8::5:6:7:8%eth0", "throttled"],
  ["2001:db8::1", "2001:db8::4:5:6:7:8", "wrong"],
  ["::ffff:192.0.2.1", "::ffff:192.0.2.2", "wrong"],
  ["not an address", "", "throttled"],
])("after ten wrong keys from %s, one from %s is %s", (first, second, expected) => {
  const { guess, exhaust } = guesser();
  exhaust(first);
  expect(guess(second)).toBe(expected);
});

test("right keys use up no guesses", () => {
  const { guess } = guesser();
  for (let turn = 0; turn < 12; turn++) expect(guess("192.0.2.1", "right")).toBeUndefined();
});

test("a clock that is set back neither ends a throttle nor lengthens it", () => {
  const pass = stopClock();
  const { guess, exhaust } = guesser();
  exhaust("192.0.2.1");
  pass(-86_400);
  expect(guess("192.0.2.1")).toBe("throttled");
  pass(900);
  expect(guess("192.0.2.1")).toBe("wrong");
});

test("only the last 10,000 addresses are remembered", async () => {
  const { guess, exhaust } = guesser();
  exhaust("192.0.2.1");
  exhaust("192.0.2.2");
  for (let n = 0; n < 9_999; n++) guess(`10.0.${n >> 8}.${n & 255}`);
  expect([guess("192.0.2.2"), guess("192.0.2.1")]).toEqual(["throttled", "wrong"]);
});

test("a grant keeps its newest 500 tokens of each kind and 2,200 spent ones", () => {
  const grant = { access: [], refresh: [], spent: Array(2_200).fill("old") };
  issueTokens(grant);
  const [oldest] = grant.refresh;
  for (let n = 0; n < 500; n++) issueTokens(grant);
  expect([grant.access.length, grant.refresh.length]).toEqual([500, 500]);
  expect(grant.refresh).not.toContain(oldest);
  const retired = Object.assign(grant.refresh[0], { graceStartedAt: 0 });
  retireRefreshTokens(grant, 0);
  expect([grant.spent.length, grant.spent.at(-1)]).toEqual([2_200, retired.hash]);
});
