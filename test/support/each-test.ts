import fc from "fast-check";
import { afterEach, vi } from "vitest";

fc.configureGlobal({ seed: 20261225 });

// Test files share a process, and one that times out never reaches its own clean-up.
afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});
