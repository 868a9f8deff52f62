import fs from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import {
  afterAll,
  afterEach,
  beforeAll,
  beforeEach,
  expect,
  onTestFinished,
  test,
  vi,
} from "vitest";
import { buildAlpha, PWSH, QUIET_PWSH } from "../../support/deploy/alpha.js";
import { commit, git, mustRun, run } from "../../support/deploy/project.js";
import { start } from "../../support/process.js";

let alpha, first, released;

beforeAll(async () => {
  alpha = await buildAlpha();
  first = alpha.serverCommit();
  released = commit(alpha.laptop, { "news.txt": "Released.\n" });
});
afterAll(() => alpha.close());

beforeEach(() => {
  git(alpha.laptop, "checkout", "--force", "-B", "main", released);
  git(alpha.laptop, "clean", "--force");
  git(alpha.laptop, "push", "--force", "origin", "main");
  git(alpha.server, "checkout", "--force", "-B", "main", first);
});

afterEach(() => {
  expect(alpha.systemctlCalls()).toEqual([]);
  expect(fs.existsSync(join(alpha.server, "news.txt"))).toBe(false);
});

const edit = (repo, name) => fs.appendFileSync(join(repo, name), "\n");

/** As if from another machine, so that only a fetch can reveal it. */
function moveOriginAhead({ laptop }) {
  commit(laptop);
  git(laptop, "push", "origin", "main");
  git(laptop, "reset", "--hard", released);
  git(laptop, "update-ref", "refs/remotes/origin/main", released);
}

test.for([
  ["an edited file", ({ laptop }) => edit(laptop, "package.json"), /uncommitted.*package.json/s],
  ["an untracked file", ({ laptop }) => edit(laptop, "new.ts"), /uncommitted.*new.ts/s],
  ["another branch", ({ laptop }) => git(laptop, "switch", "-c", "idea"), /Only main.*is idea/],
  ["a detached HEAD", ({ laptop }) => git(laptop, "switch", "--detach"), /Only main.*detached/],
  ["an unpushed commit", ({ laptop }) => commit(laptop), /1 ahead.*0 behind. Run: git push/],
  ["an origin that has moved on", moveOriginAhead, /0 ahead.*1 behind. Run: git pull/],
  ["an edit on the server", ({ server }) => edit(server, "package.json"), /edited on the server/],
  ["a server on another branch", ({ server }) => git(server, "switch", "-c", "fix"), /not on main/],
  ["a server with its own commit", ({ server }) => commit(server), /not a fast-forward/],
])("refuses %s", async ([, arrange, reason]) => {
  arrange(alpha);
  expect(await alpha.deploy()).toMatchObject({ code: 1, stderr: expect.stringMatching(reason) });
});

test("refuses a server that follows another repository", async () => {
  const origin = git(alpha.server, "remote", "get-url", "origin");
  onTestFinished(() => void git(alpha.server, "remote", "set-url", "origin", origin));
  git(alpha.server, "remote", "set-url", "origin", ".");
  expect((await alpha.deploy()).stderr).toContain("does not have this commit on main");
});

test("refuses a folder that is no clone", async () => {
  expect((await alpha.deploy({ Path: alpha.memory })).stderr).toContain("is not a git clone");
});

test("refuses while another deploy runs", async () => {
  const holder = start(["flock", join(alpha.server, ".git"), "-c", "echo held; cat"]);
  await vi.waitFor(() => expect(holder.output.stdout).toContain("held"), 10_000);
  const { stderr } = await alpha.deploy();
  holder.child.stdin.end();
  await holder.finished;
  expect(stderr).toContain("Another deploy is running");
});

test("says so when the key is not accepted", async () => {
  const stranger = join(alpha.dir, "other-key");
  await mustRun(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", stranger]);
  const { code, stderr } = await alpha.deploy({ IdentityFile: stranger });
  expect(code).toBe(1);
  expect(stderr).toMatch(/Permission denied.*SSH could not connect/s);
});

test.for([
  ["HostName", ""],
  ["HostName", "127.0.0.1 -v"],
  ["IdentityFile", ""],
  ["Path", "srv/apocrypha"],
  ["Service", "two words"],
  ["HealthPort", "80/x"],
])("-%s %j is wrong usage", async ([name, value]) => {
  const { code, stderr } = await alpha.deploy({ [name]: value }, "-DryRun");
  expect(code).toBe(2);
  expect(stderr).toMatch(/^--[a-z-]+ must be /);
});

function expectSteps({ code, stdout }) {
  expect(code).toBe(0);
  expect(stdout).toMatch(
    new RegExp(`Dry run.*npm ci --omit=dev.*--ff-only ${released}.*healthz`, "s"),
  );
}

test.for(["-DryRun", "--dry-run"])("%s shows the steps and changes nothing", async (flag) => {
  expectSteps(await alpha.deploy({}, flag));
});

test("--dry-run typed at a PowerShell prompt does too", async () => {
  const { HostName, SshPort, SshConfig } = alpha.parameters;
  const line = `& '${alpha.script}' -Host ${HostName} --ssh-port ${SshPort} -SshConfig ${SshConfig} -Sudo --dry-run`;
  const result = await run([PWSH, "-NoProfile", "-Command", line], alpha.dir, QUIET_PWSH);
  expectSteps(result);
  expect(result.stdout).toContain(`-p ${SshPort} -- ${HostName} sudo -n node`);
});

test.for(["-- --dry-run", "--dry-run --"])("npm run deploy %s does too", async (flags) => {
  const { HostName, SshPort, SshConfig } = alpha.parameters;
  const target = ["--host", HostName, "--ssh-port", SshPort, "--ssh-config", SshConfig];
  expectSteps(await run(["npm", "run", "deploy", ...flags.split(" "), ...target], alpha.laptop));
});

test.for(["~\\.ssh\\alpha", "~/.ssh/alpha"])(
  "-IdentityFile %s reaches ssh expanded",
  async (path) => {
    const { stdout } = await alpha.deploy({ IdentityFile: path }, "-DryRun");
    expect(stdout).toContain(`-i ${homedir()}/.ssh/alpha -o`);
  },
);

// What npm receives when PowerShell has swallowed the `--`. Every run here is a dry one.
test.for([
  ["--host=127.0.0.1", "--host"],
  ["--host 127.0.0.1", "--host"],
  ["--sudo", "--sudo"],
  ["--ssh-port=22 -- --host=127.0.0.1", "--ssh-port"],
  ["--hots=127.0.0.1", "--hots"],
])("npm run deploy %s is refused, not aimed at the default", async ([flags, lost]) => {
  const command = ["npm", "run", "deploy", "--dry-run", ...flags.split(" ")];
  const { code, stderr } = await run(command, alpha.laptop);
  expect(stderr).toContain(`npm kept ${lost} for itself`);
  expect(code).toBe(2);
});

test("npm's own settings are not taken for lost flags", async () => {
  expectSteps(await run(["npm", "run", "deploy", "--dry-run", "--no-color"], alpha.laptop));
});
