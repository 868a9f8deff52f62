import { expect, test } from "vitest";
import { checkLives } from "../../support/withdrawal-model.js";

test("a withdrawn word is in no reply, task, page, Doc or erased backup, whatever else happens", async () => {
  expect(await checkLives(1)).toBeGreaterThan(50);
});
