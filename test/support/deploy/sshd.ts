// A real sshd on loopback, with keys of its own, that lets the current user in.
import fs from "node:fs";
import { userInfo } from "node:os";
import { dirname, join } from "node:path";
import { daemon, freePort, mustRun } from "./project.js";

/** Commands that come in find `bin` first on their PATH. */
export async function startSshd(dir: string, bin: string) {
  const port = await freePort();
  const [hostKey, identity] = [join(dir, "host-key"), join(dir, "my key's file")];
  for (const key of [hostKey, identity]) {
    await mustRun(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key]);
  }
  const write = (name: string, ...lines: string[]) => {
    fs.writeFileSync(join(dir, name), `${lines.join("\n")}\n`, { mode: 0o600 });
    return join(dir, name);
  };
  const knownHosts = write(
    "known",
    `[127.0.0.1]:${port} ${fs.readFileSync(`${hostKey}.pub`, "utf8")}`,
  );
  const path = `${bin}:${dirname(process.execPath)}:/usr/bin:/bin`;
  const settings = write(
    "sshd_config",
    `ListenAddress 127.0.0.1:${port}`,
    `HostKey ${hostKey}`,
    `AuthorizedKeysFile ${write("authorized", fs.readFileSync(`${identity}.pub`, "utf8"))}`,
    "StrictModes no",
    "PasswordAuthentication no",
    "PidFile none",
    // Set after the login shell has read its start-up files, which may change PATH.
    `ForceCommand PATH='${path}' NODE_EXTRA_CA_CERTS='${process.env.NODE_EXTRA_CA_CERTS ?? ""}' sh -c "$SSH_ORIGINAL_COMMAND"`,
  );
  const config = write(
    "ssh_config",
    `UserKnownHostsFile ${knownHosts}`,
    "GlobalKnownHostsFile /dev/null",
    "IdentityAgent none",
    "BatchMode yes",
  );
  const stop = await daemon(["/usr/sbin/sshd", "-D", "-e", "-f", settings], port);
  return { host: `${userInfo().username}@127.0.0.1`, port: String(port), identity, config, stop };
}
