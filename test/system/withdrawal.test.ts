import { expect, test } from "vitest";
import "../support/each-test.js";
import { checkLives } from "../support/withdrawal-model.js";

test("no withdrawn word is shown in any of many lives", async () => {
  expect(await checkLives(60)).toBeGreaterThan(1200);
});
