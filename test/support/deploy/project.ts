// Copies of this project in temporary folders, and the programs that act on them.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { vi } from "vitest";
import { start } from "../process.js";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

export function git(cwd: string, ...args: string[]) {
  const settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"];
  const all = [...settings.flatMap((setting) => ["-c", setting]), ...args];
  return execFileSync("git", all, { cwd, encoding: "utf8", stdio: "pipe" }).trim();
}

/** Commits everything, with these files written first, and gives the commit. */
export function commit(repo: string, files: Record<string, string> = {}) {
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(join(repo, name), text);
  git(repo, "add", "--all");
  git(repo, "commit", "--allow-empty", "--message=Change");
  return git(repo, "rev-parse", "HEAD");
}

/** A repository of the working tree as it stands, committed or not. */
export function projectRepository(dir: string) {
  const names = git(ROOT, "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const name of names.split("\0")) {
    if (name && fs.existsSync(join(ROOT, name))) fs.cpSync(join(ROOT, name), join(dir, name));
  }
  git(dir, "init", "--initial-branch=main");
  commit(dir);
  return dir;
}

export function run(command: string[], cwd?: string, env: Record<string, string> = {}) {
  const { child, finished } = start(command, env, cwd);
  child.stdin.end();
  return finished;
}

/** For set-up steps: gives the output, or throws it. */
export async function mustRun(command: string[], cwd?: string, env: Record<string, string> = {}) {
  const { code, stdout, stderr } = await run(command, cwd, env);
  if (code !== 0) throw new Error(`${command.join(" ")} exited with ${code}:\n${stdout}${stderr}`);
  return stdout;
}

export function shipped(name: string) {
  return fs.readFileSync(join(ROOT, "deploy", name), "utf8");
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port as number;
}

/** Starts a program that listens on `port`, and gives a function that stops it. */
export async function daemon(command: string[], port: number) {
  const { child, output, finished } = start(command);
  const stop = () => (child.kill(), finished);
  const knock = async () => {
    const socket = connect(port, "127.0.0.1");
    await once(socket, "connect");
    socket.destroy();
  };
  await vi.waitFor(knock, 20_000).catch(async () => {
    await stop();
    throw new Error(`${command[0]} did not start: ${output.stderr}`);
  });
  return stop;
}
