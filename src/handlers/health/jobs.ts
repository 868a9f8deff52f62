// The checks of the server's background work: the Google Doc mirror, and the owner's model.
import { DOCTOR_LIMITS } from "../../../schema/doctor.js";
import { type JobProblem, problemOf } from "../../runtime/jobs/status.js";
import { type MirrorStatus, mirrorStatus } from "../../runtime/mirror/status.js";
import { askModel, modelStatus } from "../summariser/status.js";
import { countedMemories } from "../words.js";
import { ago, type Installation, type Outcome, off, ok } from "./outcome.js";

function stalled(job: string, found: JobProblem, ...more: string[]): Outcome {
  const { kind, remedy, command } = found;
  const standing = kind === "incomplete" ? "is only partly set up" : "has stalled";
  const details = [found.message, ...more];
  return { state: "problem", message: `${job} ${standing}.`, details, remedy, command };
}

export function describeMirror({ configured, problem, lag, lastSuccess }: MirrorStatus): Outcome {
  const behind = `The Doc is ${countedMemories(lag ?? 0)} behind.`;
  const synced = lastSuccess ? `Last synced ${ago(lastSuccess)}.` : "Never synced.";
  if (problem) return stalled("The mirror", problem, ...(configured ? [behind, synced] : []));
  if (!configured) return off("No Google Doc is set up.", "docs/mirror.md has the steps.");
  if (lag === 0 && lastSuccess) return ok("The Doc is up to date.", synced);
  const details = [synced, "It catches up by itself, or at once with `apocrypha mirror`."];
  return { state: "waiting", message: behind, details, command: "mirror" };
}

export async function checkMirror({ config, store }: Installation): Promise<Outcome> {
  return describeMirror(mirrorStatus(config, (await store.viewAsFound()).count));
}

/** A Doc that can be read may still refuse writes, which only the last sync can tell. */
export async function probeMirror(installation: Installation): Promise<Outcome> {
  const { config, store, verdict } = installation;
  const canCompare = mirrorStatus(config, 0).configured && (await verdict())?.ok;
  if (!canCompare) return checkMirror(installation);
  const { Mirror } = await import("../../runtime/mirror/sync.js");
  const mirror = new Mirror(config, store, { timeout: DOCTOR_LIMITS.replyMilliseconds });
  const obstacle = await mirror.check().catch(problemOf);
  return obstacle ? stalled("The mirror", obstacle) : checkMirror(installation);
}

export async function checkModel({ config, store }: Installation): Promise<Outcome> {
  const status = modelStatus(config, await store.viewAsFound());
  const { configured, problem, name, address, requestsToday, dailyRequests, lastAnswer } = status;
  if (problem) return stalled("Your model", problem, "Meanwhile, assistants write the summaries.");
  if (!configured) return off("No model is set up.", "Assistants write the summaries.");
  return ok(
    `Memories are sent to ${name} at ${address}.`,
    `${requestsToday} of ${dailyRequests} requests today.`,
    ...(lastAnswer ? [`Last answered ${ago(lastAnswer)}.`] : []),
  );
}

/** Sends one request, which holds no memory. */
export async function probeModel(installation: Installation): Promise<Outcome> {
  const { config, store } = installation;
  const view = await store.viewAsFound();
  const { configured, name, address } = modelStatus(config, view);
  if (!configured) return checkModel(installation);
  const found = await askModel(config, view);
  return found ? stalled("Your model", found) : ok(`The model answers: ${name} at ${address}.`);
}
