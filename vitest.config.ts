import fs from "node:fs";
import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const RAM_FOLDER = "/dev/shm";

function hasRoomInRam(): boolean {
  if (!fs.existsSync(RAM_FOLDER)) return false;
  const { bavail, bsize } = fs.statfsSync(RAM_FOLDER);
  return bavail * bsize > 2 ** 30;
}

const isInRam = hasRoomInRam();

export default defineConfig({
  test: {
    globalSetup: "test/support/build.ts",
    projects: [
      {
        test: {
          name: "node",
          include: ["test/{codegen,generated,handlers,releases,runtime}/**/*.test.ts"],
          setupFiles: ["test/support/each-test.ts"],
          // These tests make thousands of stores and inject their faults, so need no real disk.
          env: isInRam ? { TMPDIR: RAM_FOLDER } : {},
          // Each worker loads and warms up all the code again, so more pay only while syncs wait.
          maxWorkers: isInRam ? Math.min(availableParallelism(), 4) : 4,
          // Tests run little code often enough to repay optimising it, and make much garbage.
          execArgv: ["--no-opt", "--max-semi-space-size=64", "--min-semi-space-size=64"],
          // Loading the modules afresh for each file would take a fifth of the run.
          isolate: false,
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      },
      {
        test: {
          name: "system",
          include: ["test/system/**/*.test.ts"],
          maxWorkers: 1,
          sequence: { groupOrder: 1 },
          testTimeout: 300_000,
          hookTimeout: 300_000,
        },
      },
    ],
  },
});
