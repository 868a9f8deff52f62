import { MODEL_TIMING } from "../../../schema/model.js";
import { BackgroundJob } from "../../runtime/jobs/background-job.js";
import { MODEL_SETTINGS } from "../../runtime/model/state.js";
import type { Services } from "../../runtime/services.js";
import { Summariser } from "./summariser.js";

/** Has the owner's model do each compression as it becomes pending. */
export function startSummariser(services: Services): BackgroundJob {
  const summariser = new Summariser(services);
  const step = (signal: AbortSignal): Promise<unknown> => summariser.run(signal);
  const job = new BackgroundJob(services, { ...MODEL_SETTINGS, timing: MODEL_TIMING, step });
  services.summariser = {
    nudge: () => job.nudge(),
    waitedInVain: () => (summariser.isOverdue = true),
    get isStalled() {
      return summariser.isOverdue || job.isStalled;
    },
  };
  return job;
}
