// An emulated 512 MB Debian server with no network device, driven through serial-shell.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

const LONGEST_BOOT_MILLISECONDS = 20 * 60_000;

function qemuArguments(consoleLog: string) {
  const disks = ["system", "far"].flatMap((name) => [
    ["-drive", `file=${name}.img,format=raw,if=none,id=${name}`],
    ["-device", `nvme,drive=${name},serial=${name}`],
  ]);
  return [
    ["-machine", "q35", "-accel", "tcg", "-m", "512", "-nodefaults", "-no-reboot"],
    ["-nic", "none", "-display", "none"],
    ["-kernel", "kernel", "-append", "root=/dev/nvme0n1 rw rootwait console=ttyS0 panic=-1"],
    ["-serial", `file:${consoleLog}`, "-serial", "stdio"],
    ...disks,
  ].flat();
}

export async function boot(dir: string, consoleLog: string) {
  const qemu = spawn("qemu-system-x86_64", qemuArguments(consoleLog), {
    cwd: dir,
    stdio: ["pipe", "pipe", "inherit"],
    timeout: LONGEST_BOOT_MILLISECONDS,
  });
  const exited = once(qemu, "exit");
  const kill = () => qemu.kill("SIGKILL");
  process.once("exit", kill);
  const lines = createInterface({ input: qemu.stdout })[Symbol.asyncIterator]();

  async function nextLine(): Promise<string> {
    const { done, value } = await lines.next();
    assert(!done, `The guest stopped. See ${consoleLog} in ${dir}`);
    return value;
  }

  async function outcome() {
    const output = [];
    for (;;) {
      const line = await nextLine();
      const [, code] = /^@exit (\d+)$/.exec(line) ?? [];
      if (code) return { code, output: output.join("\n").trim() };
      output.push(line);
    }
  }

  /** Starts a script as root. `nextLine` reads what it prints. */
  function start(script: string) {
    qemu.stdin.write(`${Buffer.from(script).toString("base64")}\n`);
  }

  /** Gives a script's output, or throws it. */
  async function run(script: string) {
    start(script);
    const { code, output } = await outcome();
    assert.equal(code, "0", `${script}\nexited with ${code}:\n${output}`);
    return output;
  }

  /** Whatever the guest had not yet sent to its disks is lost. */
  async function cutPower() {
    kill();
    await exited;
  }

  await outcome();
  return { start, nextLine, run, cutPower };
}
