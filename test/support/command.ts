// The commands, run in this process. `cli` in process.ts starts a real one, at ten times the cost.
import { format } from "node:util";
import { vi } from "vitest";
import { runProgram } from "../../src/handlers/cli/program.js";
import { BIN, environmentWith } from "./process.js";

function capture(stream: NodeJS.WriteStream, method: "log" | "error") {
  const parts: string[] = [];
  const spies = [
    vi.spyOn(stream, "write").mockImplementation((chunk) => parts.push(String(chunk)) > 0),
    vi.spyOn(console, method).mockImplementation((...args) => parts.push(`${format(...args)}\n`)),
  ];
  return () => {
    for (const spy of spies) spy.mockRestore();
    return parts.join("");
  };
}

async function run(dir: string, args: string[], env: Record<string, string>) {
  const own = { argv: process.argv, env: process.env, exitCode: process.exitCode };
  const [stdout, stderr] = [capture(process.stdout, "log"), capture(process.stderr, "error")];
  process.argv = [process.execPath, BIN, ...args];
  process.env = environmentWith({ MEMORY_DIR: dir, ...env });
  try {
    await runProgram();
    return { code: process.exitCode ?? 0, stdout: stdout(), stderr: stderr() };
  } finally {
    Object.assign(process, own);
  }
}

let last: Promise<unknown> = Promise.resolve();

/** Commands take turns, since each borrows this process's arguments, settings and output. */
export function command(dir: string, args: string[], env: Record<string, string> = {}) {
  const result = last.then(() => run(dir, args, env));
  last = result.catch(() => undefined);
  return result;
}
