// A laptop, an origin and a server: real repositories, joined by real SSH on loopback.
import fs from "node:fs";
import { join } from "node:path";
import { SECRETS } from "../process.js";
import { makeFolder, removeFolder } from "../stores.js";
import { freePort, git, mustRun, projectRepository, ROOT, run } from "./project.js";
import { startSshd } from "./sshd.js";
import { execStart } from "./unit.js";

export const PWSH = join(ROOT, ".tools/conda/bin/pwsh");
export const QUIET_PWSH = { POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" };

export async function buildAlpha() {
  const dir = makeFolder();
  const [origin, bin, memory] = ["origin.git", "bin", "memory"].map((name) => join(dir, name));
  const laptop = projectRepository(join(dir, "my laptop"));
  // Any shell that read this path would take it apart.
  const server = join(dir, `the owner's "srv" $HOME; (x) &`);
  git(dir, "clone", "--bare", laptop, origin);
  git(laptop, "remote", "add", "origin", origin);
  git(dir, "clone", origin, server);

  const port = String(await freePort());
  for (const folder of [bin, memory]) fs.mkdirSync(folder);
  const systemctl = join(bin, "systemctl");
  fs.symlinkSync(join(ROOT, "test/support/deploy/systemctl.js"), systemctl);
  const env = { MEMORY_DIR: memory, PORT: port, ...SECRETS };
  const service = { command: execStart("apocrypha.service", server), env };
  fs.writeFileSync(join(bin, "service.json"), JSON.stringify(service));
  fs.writeFileSync(join(bin, "calls"), "");
  const sshd = await startSshd(dir, bin);

  const parameters = {
    HostName: sshd.host,
    SshPort: sshd.port,
    SshConfig: sshd.config,
    IdentityFile: sshd.identity,
    Path: server,
    Service: "apocrypha-test",
    HealthPort: port,
  };
  const script = join(laptop, "scripts/deploy-alpha.ps1");
  return {
    dir,
    laptop,
    server,
    memory,
    parameters,
    script,
    base: `http://127.0.0.1:${port}`,
    deploy(changes: Record<string, string> = {}, ...more: string[]) {
      const all = Object.entries({ ...parameters, ...changes });
      const named = all.flatMap(([name, value]) => [`-${name}`, value]);
      return run([PWSH, "-NoProfile", "-File", script, ...named, ...more], dir, QUIET_PWSH);
    },
    serverCommit: () => git(server, "rev-parse", "HEAD"),
    systemctlCalls: () => fs.readFileSync(join(bin, "calls"), "utf8").split("\n").slice(0, -1),
    async close() {
      await Promise.all([mustRun([systemctl, "stop"]), sshd.stop()]);
      removeFolder(dir);
    },
  };
}
