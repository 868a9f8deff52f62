#!/usr/bin/env node
// An old Node fails on the program's imports, so its version is checked before they are loaded.
import { unsupportedNode } from "../../../schema/version.js";

const complaint = unsupportedNode(process.versions.node);
if (complaint) {
  console.error(complaint);
  process.exitCode = 1;
} else {
  void import("./program.js").then(({ runProgram }) => runProgram());
}
