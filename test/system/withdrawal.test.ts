import { expect, test } from "vitest";
import "../support/each-test.js";
import { checkLives } from "../support/withdrawal-model.js";

test("no withdrawn word is shown in any of many lives", async () => {
  expect(await checkLives(40)).toBeGreaterThan(2000);
});

test("nor when one of the processes is the real command", async () => {
  expect(await checkLives(3, { usesCommands: true })).toBeGreaterThan(50);
});
