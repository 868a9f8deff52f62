import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const PROJECT = fileURLToPath(new URL("../..", import.meta.url));

/** @param {string[]} args */
function git(...args) {
  const { status, stdout, stderr, error } = spawnSync("git", args, {
    cwd: PROJECT,
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(`git ${args[0]} failed: ${error?.message ?? stderr.trim()}`);
  return stdout.trimEnd();
}

/** The commit to deploy. Throws unless what the owner has in front of them is origin's main. */
export function releasedCommit() {
  const changes = git("status", "--porcelain", "--untracked-files=normal");
  if (changes) {
    throw new Error(
      `There are uncommitted changes. Commit and push them, or stash them.\n${changes}`,
    );
  }
  const branch = git("branch", "--show-current");
  if (branch !== "main") {
    throw new Error(
      `Only main is deployed, and this is ${branch || "a detached HEAD"}. Run: git switch main`,
    );
  }
  git("fetch", "--quiet", "origin", "+refs/heads/main:refs/remotes/origin/main");
  const counts = git("rev-list", "--left-right", "--count", "HEAD...refs/remotes/origin/main");
  const [ahead, behind] = counts.split("\t").map(Number);
  if (ahead || behind) {
    const fix = [behind && "git pull --rebase", ahead && "git push"]
      .filter(Boolean)
      .join(", then ");
    throw new Error(`main is ${ahead} ahead of origin/main and ${behind} behind. Run: ${fix}`);
  }
  return git("rev-parse", "HEAD");
}
