// The shipped site in real nginx. Only its name, ports and file paths are changed.
import fs from "node:fs";
import { request } from "node:https";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { testServer } from "../server.js";
import { tempFolder } from "../stores.js";
import { daemon, freePort, mustRun, shipped } from "./project.js";

const SELF_SIGNED =
  "openssl req -x509 -nodes -days 1 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=localhost -addext subjectAltName=DNS:localhost -keyout privkey.pem -out fullchain.pem";

/** Node's fetch can be given neither a certificate to trust nor an address to call from. */
function fetchFrom(localAddress: string, ca: Buffer) {
  return (url: string, { method, headers, body }: RequestInit = {}) =>
    new Promise<Response>((resolve, reject) => {
      const options = { method, headers, ca, localAddress, family: 4 };
      const sent = request(url, options, (reply) => {
        const head = { status: reply.statusCode, headers: reply.headers };
        buffer(reply).then((bytes) => resolve(new Response(bytes, head)), reject);
      });
      sent.on("error", reject).end(body);
    });
}

/** A server with nginx in front of it, for the length of one test. */
export async function serverBehindNginx(memory = tempFolder()) {
  const dir = tempFolder();
  const [port, plainPort] = await Promise.all([freePort(), freePort()]);
  const server = await testServer(memory, { MCP_PUBLIC_HOSTNAME: `localhost:${port}` });
  await mustRun(SELF_SIGNED.split(" "), dir);
  const site = shipped("nginx.conf")
    .replaceAll(/listen \[::\].*/g, "")
    .replace("listen 80", `listen 127.0.0.1:${plainPort}`)
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace("127.0.0.1:8787", new URL(server.base).host)
    .replaceAll(/\/etc\/letsencrypt\/live\/[^/]+|\/var\/log\/nginx/g, dir)
    .replaceAll("memory.example.com", "localhost");
  const spools = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  const temporary = spools.map((name) => `${name}_temp_path ${join(dir, name)};`).join("\n");
  const settings = join(dir, "nginx.conf");
  const main = `daemon off; pid ${dir}/pid; events { worker_connections 2048; }`;
  fs.writeFileSync(settings, `${main}\nhttp {\n${temporary}\n${site}}\n`);
  const stop = await daemon(["nginx", "-e", join(dir, "main.log"), "-c", settings], port);
  onTestFinished(stop);

  const certificate = join(dir, "fullchain.pem");
  const from = (address: string) => fetchFrom(address, fs.readFileSync(certificate));
  const logs = () => {
    const names = fs.readdirSync(dir).filter((name) => name.endsWith(".log"));
    return names.map((name) => fs.readFileSync(join(dir, name), "utf8")).join("");
  };
  /** Stops nginx first, so that no line can follow. */
  const finalLogs = () => stop().then(logs);
  const origin = `https://localhost:${port}`;
  return {
    server,
    origin,
    plainPort,
    certificate,
    from,
    fetch: from("127.0.0.1"),
    stop,
    logs,
    finalLogs,
  };
}
