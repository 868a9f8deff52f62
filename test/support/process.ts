// The built command, as real processes. Scripts use this too, so it does not import vitest.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

export const BIN = fileURLToPath(new URL("../../dist/src/handlers/cli/main.js", import.meta.url));
export const TOKEN = "static-token-for-the-tests";
export const ACCESS_KEY = "access-key-for-the-tests";
export const SECRETS = { MCP_BEARER_TOKEN: TOKEN, OAUTH_ACCESS_KEY: ACCESS_KEY };

const SETTING = /^(MEMORY_DIR|PORT|(MCP|OAUTH|GOOGLE|APOCRYPHA|BACKUPS?|SUMMARY)_)/;

/** This process's environment, without the developer's own settings. */
export function environmentWith(env: Record<string, string>) {
  const inherited = Object.entries(process.env).filter(([name]) => !SETTING.test(name));
  return { ...Object.fromEntries(inherited), ...env };
}

export function start(
  [program = "", ...args]: string[],
  env: Record<string, string> = {},
  cwd?: string,
) {
  const child = spawn(program, args, { cwd, env: environmentWith(env) });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  const finished = once(child, "close").then(([code]) => ({ code, ...output }));
  return { child, output, finished };
}

/** Where a machine names extra certificates, reading them is a third of Node's start. */
const NO_CERTIFICATES = { NODE_EXTRA_CA_CERTS: "" };

export function cli(dir: string, args: string[], env: Record<string, string> = {}) {
  const settings = { ...NO_CERTIFICATES, MEMORY_DIR: dir, ...env };
  const { child, finished } = start([process.execPath, BIN, ...args], settings);
  child.stdin.end();
  return finished;
}

/** The caller stops it. `command` can wrap or replace the usual one. */
export async function serveProcess(
  dir: string,
  env: Record<string, string> = {},
  command = [process.execPath, BIN, "serve"],
) {
  const settings = { ...NO_CERTIFICATES, MEMORY_DIR: dir, PORT: "0", ...SECRETS, ...env };
  const running = start(command, settings);
  const port = await new Promise<string>((resolve, reject) => {
    const look = () => {
      const found = /"port":(\d+)/.exec(running.output.stdout)?.[1];
      if (!found) return;
      running.child.stdout.off("data", look);
      resolve(found);
    };
    running.child.stdout.on("data", look);
    void running.finished.then(({ stderr }) => reject(new Error(stderr)));
  });
  const stop = (signal: NodeJS.Signals = "SIGTERM") => {
    running.child.kill(signal);
    return running.finished;
  };
  return { ...running, stop, base: `http://127.0.0.1:${port}` };
}
