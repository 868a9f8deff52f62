import { test } from "vitest";
import { stressRun } from "../../support/stress.js";

test("200 notes over HTTP give the exact files, survive a restart and rebuild alike", () =>
  stressRun(200));
