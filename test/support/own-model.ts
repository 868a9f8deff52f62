// The tools with the owner's own model behind them, in this process.
import { onTestFinished, vi } from "vitest";
import { MODEL_TIMING } from "../../schema/model.js";
import { startSummariser } from "../../src/handlers/summariser/background.js";
import { modelStatus } from "../../src/handlers/summariser/status.js";
import { type Answerer, type ChatAnswer, startChatApi } from "./chat-api.js";
import { openMemory } from "./memory.js";
import { facts, storeWith } from "./stores.js";

export const unsettled = (count: number) => storeWith(facts(count), { settled: false });

export async function chatApi(answer?: Answerer) {
  const api = await startChatApi(answer);
  onTestFinished(api.close);
  return api;
}

/** For the running test. */
export function setTiming(timing: Partial<typeof MODEL_TIMING>) {
  for (const [name, value] of Object.entries(timing)) {
    vi.spyOn(MODEL_TIMING, name as keyof typeof MODEL_TIMING, "get").mockReturnValue(value);
  }
}

/** As a command has them: nothing runs in the background. */
export async function asCommand(dir: string, env: Record<string, string>) {
  const memory = await openMemory(dir, env);
  const { config, store } = memory.services;
  return { ...memory, status: () => store.read((view) => modelStatus(config, view)) };
}

export async function asServer(dir: string, env: Record<string, string>) {
  const memory = await asCommand(dir, env);
  const summariser = startSummariser(memory.services);
  const stop = () => summariser.close();
  onTestFinished(stop);
  return { ...memory, stop };
}

/** An answer that is held back until `give` is called. */
export function heldAnswer() {
  let give: (answer: ChatAnswer) => void = () => undefined;
  const answer = new Promise<ChatAnswer>((resolve) => (give = resolve));
  return { answer, give };
}

export function until(isDone: () => unknown) {
  return vi.waitUntil(isDone, { interval: 5, timeout: 10_000 });
}
