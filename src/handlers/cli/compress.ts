import { requireSetUp } from "../../runtime/jobs/status.js";
import { MODEL_SETTINGS } from "../../runtime/model/state.js";
import { compressAll } from "../summariser/summariser.js";
import { modelStatus } from "../summariser/status.js";
import { counted } from "../words.js";
import { type Handler, report, withProgress } from "./terminal.js";

export const compress: Handler<"compress"> = async (services, options) => {
  const { config, store } = services;
  requireSetUp(config, MODEL_SETTINGS);
  const pendingNow = (): Promise<number> =>
    store.read((view) => {
      view.requireSound();
      return view.countPending();
    });
  const total = await pendingNow();
  const saved = await withProgress("Compressing", (onProgress) =>
    compressAll(services, async () => onProgress(Math.max(0, total - (await pendingNow())), total)),
  );
  const pending = await pendingNow();
  const model = await store.read((view) => modelStatus(config, view));
  const left =
    pending === 0 ? "Nothing is" : counted(pending, "compression is", "compressions are");
  report(options, { ok: pending === 0, saved, pending, model }, [
    `Saved ${counted(saved, "summary", "summaries")}. ${left} pending.`,
    model.problem && `${model.problem.message} ${model.problem.remedy}`,
  ]);
};
