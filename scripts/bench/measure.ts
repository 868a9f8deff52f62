import fs from "node:fs";
import { Agent, request } from "node:http";
import type { Call } from "../../test/support/assistant.js";
import { TOKEN } from "../../test/support/process.js";

/** `node:http`, because `fetch` would add more time than the floor takes. */
const agent = new Agent({ keepAlive: true });
/** The protocol that Claude speaks. */
const VERSION = "2026-07-28";
const HEADERS = {
  authorization: `Bearer ${TOKEN}`,
  "content-type": "application/json",
  "mcp-protocol-version": VERSION,
  "mcp-method": "tools/call",
};
const META = {
  "io.modelcontextprotocol/protocolVersion": VERSION,
  "io.modelcontextprotocol/clientCapabilities": {},
};

export function callerOf(url: string): Call {
  return (tool, given = {}) =>
    new Promise((resolve, reject) => {
      const params = { name: `apocrypha_${tool}`, arguments: given, _meta: META };
      const headers = { ...HEADERS, "mcp-name": params.name };
      const sent = request(url, { method: "POST", agent, headers }, (response) => {
        const chunks: Buffer[] = [];
        response.on("data", (chunk: Buffer) => chunks.push(chunk));
        response.on("end", () => {
          const { result } = JSON.parse(Buffer.concat(chunks).toString());
          resolve({ text: result.content[0].text, isError: result.isError === true });
        });
      });
      sent.on("error", reject);
      sent.end(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params }));
    });
}

/** A refusal is quick, so timing one would flatter. */
export async function succeed(call: Call, tool: string, given?: object): Promise<string> {
  const { text, isError } = await call(tool, given);
  if (isError) throw new Error(`${tool} was refused: ${text}`);
  return text;
}

export async function timed(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

function median(times: number[]): number {
  return times.toSorted((one, other) => one - other)[Math.floor(times.length / 2)] ?? NaN;
}

/** Runs the contenders in turn, round after round, and gives each one's median milliseconds. */
export async function interleave(
  rounds: number,
  contenders: ((round: number) => unknown)[],
  betweenRounds?: () => Promise<unknown>,
): Promise<number[]> {
  const times = contenders.map((): number[] => []);
  const warmUp = Math.ceil(rounds / 3);
  for (let round = 0; round < warmUp + rounds; round++) {
    for (const [index, contender] of contenders.entries()) {
      const time = await timed(() => contender(round));
      if (round >= warmUp) times[index]?.push(time);
    }
    await betweenRounds?.();
  }
  return times.map(median);
}

/** The most that the process has had resident, as Linux records it. */
export function peakMegabytes(pid: number | undefined): number {
  const kilobytes = /VmHWM:\s*(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, "utf8"))?.[1];
  return Math.round(Number(kilobytes) / 1_024);
}

export function ms(time: number): string {
  return `${time < 100 ? time.toPrecision(2) : Math.round(time)} ms`;
}

export function printTable(title: string, rows: (string | number)[][]): void {
  const [head = [], ...body] = rows;
  const lines = [head, head.map(() => "---"), ...body].map((row) => `| ${row.join(" | ")} |`);
  console.log(`\n${title}\n\n${lines.join("\n")}`);
}
