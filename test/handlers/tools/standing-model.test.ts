import { expect, test } from "vitest";
import { checkCalendars, checkLives } from "../../support/standing-lives.js";

test("wake, list, brief, zoom and search agree with a plain model of standing", async () => {
  expect(await checkLives(3)).toEqual(
    expect.arrayContaining(["changes", "correction withdrawn", "first noted", "next", "withdrawn"]),
  );
});

test("they agree when wake has summaries and pages, and leaves some out", async () => {
  expect(await checkLives(1, { earlier: 200, steps: 4 })).toContain("left out");
});

test("they agree on both sides of midnight, in any time zone, with no write", () =>
  checkCalendars(4));
