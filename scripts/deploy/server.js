// The server's half of a deploy. It is piped to `node` over SSH, so it imports only Node's modules.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** @typedef {{ commit: string, path: string, service: string, healthUrl: string, healthSeconds: number }} Plan */

/** What an install makes. It is kept aside, so that a rollback needs no registry and no build. */
const INSTALLED = ["node_modules", "dist"];
const KEPT = ".git/apocrypha-previous";
const POLL_MILLISECONDS = 250;

/** @param {Plan} plan */
export function describeSteps({ commit, path, service, healthUrl, healthSeconds }) {
  return [
    `In ${path}, check that the checkout is clean and on main`,
    "git fetch origin main",
    `git merge --ff-only ${commit}`,
    "npm ci --omit=dev",
    `systemctl restart ${service}`,
    `Wait up to ${healthSeconds} s for ${healthUrl}`,
    "If the install or the health check fails, return to the previous commit and restart",
  ];
}

/** @param {string} program @param {string[]} args */
function run(program, ...args) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: "utf8" });
  if (status === 0) return stdout.trim();
  throw new Error(`${program} ${args.join(" ")} failed:\n${error?.message ?? stdout + stderr}`);
}

/** @param {unknown} error */
function complain(error) {
  console.error(/** @type {Error} */ (error).message.trim());
  process.exitCode = 1;
}

/** The lock stays with this process's descriptor after flock has exited, and dies with it. */
function lockCheckout() {
  const fd = fs.openSync(".git", "r");
  const { status, error } = spawnSync("flock", ["--nonblock", "0"], { stdio: [fd] });
  if (status !== 0) throw error ?? new Error("Another deploy is running. Wait for it to end.");
}

/** @param {string} older @param {string} newer */
function leadsTo(older, newer) {
  return spawnSync("git", ["merge-base", "--is-ancestor", older, newer]).status === 0;
}

/** Refuses before anything has changed. @param {Plan} plan */
function checkCheckout({ commit, path }) {
  if (!fs.existsSync(`${path}/.git/`)) {
    throw new Error(
      `${path} on the server is not a git clone. Clone the project there, or give --path.`,
    );
  }
  process.chdir(path);
  lockCheckout();
  const changes = run("git", "status", "--porcelain", "--untracked-files=no");
  if (changes)
    throw new Error(`Files were edited on the server. Undo or stash them there.\n${changes}`);
  if (run("git", "branch", "--show-current") !== "main") {
    throw new Error("The server's checkout is not on main. Run there: git switch main");
  }
  run("git", "fetch", "--quiet", "origin", "main");
  if (!leadsTo(commit, "FETCH_HEAD")) {
    throw new Error(
      "The server's origin does not have this commit on main. Point both clones at one repository.",
    );
  }
  if (!leadsTo("HEAD", commit)) {
    throw new Error(
      "The server has commits that main lacks, so this is not a fast-forward. See there: git log origin/main..HEAD",
    );
  }
}

/** @param {string} from @param {string} to */
function moveInstalled(from, to) {
  for (const name of INSTALLED.filter((one) => fs.existsSync(`${from}/${one}`))) {
    fs.rmSync(`${to}/${name}`, { recursive: true, force: true });
    fs.renameSync(`${from}/${name}`, `${to}/${name}`);
  }
}

/** @param {Plan} plan */
async function restart({ service, healthUrl, healthSeconds }) {
  console.log(`Restarting ${service}`);
  run("systemctl", "restart", service);
  const signal = AbortSignal.timeout(healthSeconds * 1000);
  while (!signal.aborted) {
    const reply = await fetch(healthUrl, { signal })
      .then((response) => response.json())
      .catch(() => undefined);
    if (/** @type {{ ok?: unknown } | undefined} */ (reply)?.ok === true) return;
    await sleep(POLL_MILLISECONDS);
  }
  throw new Error(
    `${healthUrl} was not healthy within ${healthSeconds} s. See: journalctl -u ${service}`,
  );
}

/** @param {Plan} plan @param {string} previous */
async function rollBack(plan, previous) {
  try {
    run("git", "reset", "--hard", previous);
    moveInstalled(KEPT, ".");
    await restart(plan);
    console.error(`The deploy failed. Rolled back to ${previous}, which is healthy.`);
  } catch (error) {
    complain(error);
    console.error(
      `The deploy failed, and so did the return to ${previous}. THE SERVICE NEEDS YOU: run \`apocrypha doctor\` on the server.`,
    );
  }
}

/** @param {Plan} plan */
async function update(plan) {
  const previous = run("git", "rev-parse", "--short", "HEAD");
  run("git", "merge", "--ff-only", plan.commit);
  const current = run("git", "rev-parse", "--short", "HEAD");
  try {
    console.log(`Installing ${current} over ${previous}`);
    fs.mkdirSync(KEPT, { recursive: true });
    moveInstalled(".", KEPT);
    run("npm", "ci", "--omit=dev", "--no-audit", "--no-fund");
    await restart(plan);
  } catch (error) {
    complain(error);
    return rollBack(plan, previous);
  }
  fs.rmSync(KEPT, { recursive: true });
  console.log(`Deployed ${current}, which is healthy.`);
  const copied = ["deploy/*.service", "deploy/*.timer", "deploy/nginx.conf"];
  const changed = run("git", "diff", "--name-only", previous, current, "--", ...copied);
  if (changed)
    console.log(`These changed, and their copies in /etc are yours to update:\n${changed}`);
}

/** @param {Plan} plan */
export async function deployHere(plan) {
  // A dropped connection must not leave the server half updated.
  process.on("SIGHUP", () => {});
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  // The service's own user has to read what root checks out.
  process.umask(0o022);
  try {
    checkCheckout(plan);
    await update(plan);
  } catch (error) {
    complain(error);
  }
}
