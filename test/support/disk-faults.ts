// Makes the nth call that changes the disk fail, in this process.
import fs from "node:fs";
import { onTestFinished, vi } from "vitest";

const SYNC_CALLS = ["writeSync", "ftruncateSync", "renameSync", "rmSync", "mkdirSync"];
const CALLBACK_CALLS = ["fdatasync", "fsync"];

/**
 * With `crash`, every later call fails too, so no clean-up runs: the files are left as a killed
 * process leaves them. `restore` says which call was hit, if any.
 */
function failDiskCall(nth: number, { crash = false } = {}) {
  let calls = 0;
  let hit: string | undefined;
  const failure = (name: string) => {
    const fails = crash ? calls++ >= nth : calls++ === nth;
    if (!fails) return undefined;
    hit ??= name;
    return Object.assign(new Error("EIO: /secret/path"), { code: "EIO", syscall: name });
  };
  const spies = [...SYNC_CALLS, ...CALLBACK_CALLS].map((name) => {
    const real = fs[name];
    return vi.spyOn(fs, name as "fsync").mockImplementation((...args) => {
      const error = failure(name);
      if (!error) return real(...args);
      if (SYNC_CALLS.includes(name)) throw error;
      return args[1](error);
    });
  });
  return {
    restore() {
      for (const spy of spies) spy.mockRestore();
      return hit;
    },
  };
}

/**
 * Call this as a test begins. A test that timed out goes on running, and must not then break the
 * disk under the tests after it.
 */
export function diskFaults(): typeof failDiskCall {
  let hasEnded = false;
  onTestFinished(() => void (hasEnded = true));
  return (nth, how) => {
    if (hasEnded) throw new Error("This test has ended, so it may fail no more disk calls.");
    return failDiskCall(nth, how);
  };
}
