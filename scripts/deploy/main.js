// The laptop's half of a deploy. Like the server's half, it needs no installed package.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { readOptions, USAGE } from "./options.js";
import { releasedCommit } from "./release.js";
import { describeSteps } from "./server.js";

/** @type {Record<number, string>} */
const SSH_FAILURES = {
  127: "The server has no node (or no sudo) on the PATH that SSH commands get. Install it for the whole system.",
  255: "SSH could not connect, or lost the connection. Check the host and the identity file. A deploy that had begun runs on to its end.",
};

/** @param {import("./options.js").Options} options */
function sshArguments(options) {
  const { host, sudo, "identity-file": identity, "ssh-port": port, "ssh-config": config } = options;
  return [
    "-T",
    ...(config ? ["-F", config] : []),
    ...(identity ? ["-i", identity, "-o", "IdentitiesOnly=yes"] : []),
    ...(port ? ["-p", port] : []),
    "--",
    host,
    `${sudo ? "sudo -n " : ""}node --input-type=module`,
  ];
}

/** @param {import("./options.js").Options} options */
function deploy(options) {
  const plan = {
    commit: releasedCommit(),
    path: options.path,
    service: options.service,
    healthUrl: `http://127.0.0.1:${options["health-port"]}/healthz`,
    healthSeconds: Number(options["health-seconds"]),
  };
  const args = sshArguments(options);
  if (options["dry-run"]) {
    console.log(`Dry run. This would run \`ssh ${args.join(" ")}\`, and there:`);
    console.log(
      describeSteps(plan)
        .map((step, index) => `  ${index + 1}. ${step}`)
        .join("\n"),
    );
    return 0;
  }
  // The plan travels as JSON on standard input, so no shell on either side ever reads a parameter.
  const program = readFileSync(new URL("server.js", import.meta.url), "utf8");
  const { status, error } = spawnSync("ssh", args, {
    input: `${program}\nawait deployHere(${JSON.stringify(plan)});\n`,
    stdio: ["pipe", "inherit", "inherit"],
  });
  if (status === null) throw new Error(`ssh did not finish: ${error?.message ?? "it was stopped"}`);
  if (status in SSH_FAILURES) throw new Error(SSH_FAILURES[status]);
  return status === 0 ? 0 : 1;
}

let options;
try {
  options = readOptions(process.argv.slice(2));
  if (options.help) console.log(USAGE);
  else process.exitCode = deploy(options);
} catch (error) {
  const { message } = /** @type {Error} */ (error);
  console.error(options ? message : `${message}\n\n${USAGE}`);
  process.exitCode = options ? 1 : 2;
}
