import { expect, test } from "vitest";
import "../support/each-test.js";
import { checkCalendars, checkLives } from "../support/standing-lives.js";

test("the tools agree with a plain model of standing in many lives", async () => {
  expect(await checkLives(60)).toContain("correction withdrawn");
});

test("they agree in many long lives", async () => {
  expect(await checkLives(4, { earlier: 200 })).toContain("left out");
});

test("they agree at many midnights", () => checkCalendars(60));
