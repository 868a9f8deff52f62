// Worker threads and spawned commands load from dist/, so no test may run before a build.
import { execFileSync } from "node:child_process";
import type { TestProject } from "vitest/node";

function build() {
  execFileSync(process.execPath, ["scripts/build.js"], { stdio: "inherit" });
}

export function setup(project: TestProject) {
  build();
  project.onTestsRerun(build);
}
