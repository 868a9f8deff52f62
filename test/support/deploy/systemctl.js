#!/usr/bin/env node
// Stands in for `systemctl start` and `stop`. A link to it, in a folder beside service.json,
// starts the real server as the unit would.
import { spawn } from "node:child_process";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const here = (name) => join(dirname(process.argv[1]), name);
const { command, env } = JSON.parse(fs.readFileSync(here("service.json"), "utf8"));
const words = process.argv.slice(2);
fs.appendFileSync(here("calls"), `${words.join(" ")}\n`);

/** An orphan that has exited may wait long to be reaped, and has no command line meanwhile. */
function isRunning(pid) {
  try {
    return fs.readFileSync(`/proc/${pid}/cmdline`, "utf8").includes(command.at(-2));
  } catch {
    return false;
  }
}

const pid = fs.existsSync(here("pid")) && Number(fs.readFileSync(here("pid"), "utf8"));
if (words[0] === "stop") {
  if (isRunning(pid)) process.kill(pid);
  while (isRunning(pid)) await sleep(20);
} else if (!isRunning(pid)) {
  const options = { env: { PATH: process.env.PATH, ...env }, detached: true, stdio: "ignore" };
  const child = spawn(command[0], command.slice(1), options);
  fs.writeFileSync(here("pid"), String(child.pid));
  child.unref();
}
