import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    globalSetup: "test/support/build.ts",
    projects: [
      {
        test: {
          name: "node",
          include: ["test/{generated,unit,e2e}/**/*.test.ts"],
          setupFiles: ["test/support/each-test.ts"],
          // Much of the time goes on syncs, so even two cores keep several workers busy.
          maxWorkers: 4,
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
