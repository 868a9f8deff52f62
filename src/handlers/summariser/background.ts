import { MODEL_TIMING } from "../../../schema/model.js";
import { BackgroundJob } from "../../runtime/jobs/background-job.js";
import { setUpOf } from "../../runtime/jobs/set-up.js";
import { MODEL_SETTINGS } from "../../runtime/model/set-up.js";
import type { Services } from "../../runtime/services.js";
import { Summariser } from "./summariser.js";

/** Has the owner's model do each compression as it becomes pending. */
export function startSummariser(services: Services): BackgroundJob {
  const { config, log, store } = services;
  const summariser = new Summariser(services);
  /** A wake has waited in vain. The request may hang for minutes, so no other waits for it. */
  let isOverdue = false;

  async function step(signal: AbortSignal): Promise<void> {
    for (let outcome = "worked"; outcome === "worked"; signal.throwIfAborted()) {
      outcome = await summariser.step({ signal });
      if (outcome !== "busy") isOverdue = false;
    }
  }

  const setUp = setUpOf(config, MODEL_SETTINGS);
  const job = new BackgroundJob({ name: "model", setUp, timing: MODEL_TIMING, step }, log);
  store.onAppend(() => job.nudge());
  services.summariser = {
    nudge: () => job.nudge(),
    waitedInVain: () => (isOverdue = true),
    get isStalled() {
      return isOverdue || job.isStalled;
    },
  };
  return job;
}
