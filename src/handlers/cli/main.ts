#!/usr/bin/env node
// An old Node cannot even link the rest, so this file and its imports keep to what one can.
import { unsupportedNode } from "./node-version.js";

const complaint = unsupportedNode(process.versions.node);
if (complaint) {
  console.error(complaint);
  process.exitCode = 1;
} else {
  void import("./program.js").then(({ runProgram }) => runProgram());
}
