// The server's half of a deploy. It is piped to `node` over SSH, so it imports only Node's modules.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** @typedef {{ commit: string, path: string, service: string, healthUrl: string, healthSeconds: number }} Plan */

/** What `npm ci` makes. */
const INSTALLED = ["node_modules", "dist"];
/** The new release is built here, while the running one answers calls. */
const NEXT = ".git/apocrypha-next";
/** The replaced release waits here, so that a rollback needs no registry and no build. */
const PREVIOUS = ".git/apocrypha-previous";
const POLL_MILLISECONDS = 250;

/** @param {Plan} plan */
export function describeSteps({ commit, path, service, healthUrl, healthSeconds }) {
  return [
    `In ${path}, check that the checkout is clean and on main`,
    "git fetch origin main",
    `In ${NEXT}, unpack the release and run npm ci --omit=dev; if that fails, stop`,
    `git merge --ff-only ${commit}`,
    `systemctl stop ${service}, move the new build into place, systemctl start ${service}`,
    `Wait up to ${healthSeconds} s for ${healthUrl}`,
    "If it is not healthy, return to the previous commit and its build",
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
  fs.mkdirSync(to, { recursive: true });
  for (const name of INSTALLED.filter((one) => fs.existsSync(`${from}/${one}`))) {
    fs.rmSync(`${to}/${name}`, { recursive: true, force: true });
    fs.renameSync(`${from}/${name}`, `${to}/${name}`);
  }
}

function removeLeftovers() {
  for (const folder of [NEXT, PREVIOUS]) fs.rmSync(folder, { recursive: true, force: true });
}

/** @param {string} commit */
function buildBeside(commit) {
  const archive = `${NEXT}/release.tar`;
  fs.mkdirSync(NEXT);
  run("git", "archive", `--output=${archive}`, commit);
  run("tar", "--extract", "--no-same-permissions", "--file", archive, "--directory", NEXT);
  run("npm", "ci", "--omit=dev", "--no-audit", "--no-fund", `--prefix=${NEXT}`);
  // Otherwise a power cut just after the deploy could leave the new files empty.
  run("sync", "--file-system", NEXT);
}

/**
 * The server loads some of its code only when it is needed, so files move only while it is stopped.
 * @param {Plan} plan @param {() => void} moveFiles
 */
async function restart({ service, healthUrl, healthSeconds }, moveFiles) {
  console.log(`Restarting ${service}`);
  run("systemctl", "stop", service);
  moveFiles();
  run("systemctl", "start", service);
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
    await restart(plan, () => moveInstalled(PREVIOUS, "."));
    removeLeftovers();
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
  const current = run("git", "rev-parse", "--short", plan.commit);
  console.log(`Building ${current} beside ${previous}`);
  removeLeftovers();
  try {
    buildBeside(plan.commit);
    run("git", "merge", "--ff-only", plan.commit);
  } catch (error) {
    complain(error);
    removeLeftovers();
    return console.error(`The deploy failed before it changed anything. ${previous} stays.`);
  }
  try {
    await restart(plan, () => {
      moveInstalled(".", PREVIOUS);
      moveInstalled(NEXT, ".");
    });
  } catch (error) {
    complain(error);
    return rollBack(plan, previous);
  }
  removeLeftovers();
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
