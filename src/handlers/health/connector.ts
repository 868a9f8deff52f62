// The requests that a connector makes, in its order. Every URL is built from the configured
// origin: one that a reply names is compared, never called.
import { isDeepStrictEqual } from "node:util";
import { discovery, RESOURCE_METADATA_PATH } from "../../../schema/discovery.js";
import { DOCTOR_LIMITS, toolListNeeds } from "../../../schema/doctor.js";
import { health, healthReply, mcp } from "../../../schema/http.js";
import { tools } from "../../../schema/tools.js";
import { originOf } from "../../runtime/config.js";
import { errorCode } from "../../runtime/errors.js";
import { readSecrets } from "../../runtime/own-secrets.js";
import { type Find, type Installation, type Outcome, off, ok, problem } from "./outcome.js";

const SAME_SETTINGS =
  "The server runs with other settings or another version than this command. Give both the same, and restart the server.";

interface Reply {
  url: string;
  /** Why nothing answered, if so. Then it has no other part. */
  silence?: string;
  status?: number;
  headers?: Headers;
  /** Undefined unless it is JSON. */
  body?: unknown;
}

/** Follows no redirect, so a token goes to `url` and nowhere else. */
async function ask(url: string, request?: RequestInit): Promise<Reply> {
  try {
    const signal = AbortSignal.timeout(DOCTOR_LIMITS.replyMilliseconds);
    const response = await fetch(url, { ...request, redirect: "manual", signal });
    const body: unknown = await response.json().catch(() => undefined);
    signal.throwIfAborted();
    return { url, status: response.status, headers: response.headers, body };
  } catch (error) {
    return { url, silence: errorCode((error as Error).cause) ?? (error as Error).name };
  }
}

function fixForSilence(url: string, cause: string): string {
  if (url.startsWith("http:")) {
    return "Start the server (`apocrypha serve`, or `systemctl start apocrypha`). If it stops again, `journalctl -u apocrypha` says why.";
  }
  if (/^(ENOTFOUND|EAI_)/.test(cause)) {
    return "Check the spelling of MCP_PUBLIC_HOSTNAME, and give that name a public A record.";
  }
  if (/CERT|SSL|TLS|SIGNATURE/.test(cause)) {
    return "Give nginx a current certificate for this name from a public authority, with its chain (fullchain.pem).";
  }
  return "Start nginx or your tunnel, open port 443 in the firewall, and check that the name's A record points here.";
}

function fixForStatus({ status = 0, body }: Reply): string {
  if (status >= 300 && status < 400) {
    return "Connectors need an answer here, not a redirect. Remove it from the proxy, or set MCP_PUBLIC_HOSTNAME to the final name.";
  }
  if ((body as { error?: unknown } | null | undefined)?.error === "forbidden_host") {
    return "The server does not know this host name. Restart it with MCP_PUBLIC_HOSTNAME set, and have the proxy pass Host on.";
  }
  if (status === 401 || status === 403) {
    return "Something in front of the server blocks this path. Lift any password, bot filter or rule against dot files from it.";
  }
  if (status === 429) return "This address has met a rate limit. Wait a minute, then try again.";
  if (status >= 502 && status <= 504) {
    return "The proxy cannot reach the server. Check that it runs, and that the proxy's upstream port equals PORT.";
  }
  return "Something else answers here. Pass every path of this host to Apocrypha, as deploy/nginx.conf does.";
}

function unexpected(reply: Reply, wanted: string): Outcome {
  const { url, silence, status } = reply;
  if (silence) return problem(`${url} did not answer (${silence}).`, fixForSilence(url, silence));
  return problem(`${url} answered ${status}, not ${wanted}.`, fixForStatus(reply));
}

function listTools(token?: string): RequestInit {
  return {
    method: mcp.method,
    headers: {
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      ...(token && { authorization: `Bearer ${token}` }),
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" }),
  };
}

async function askHealth(origin: string): Promise<Outcome> {
  const reply = await ask(origin + health.path);
  const { data } = healthReply.strip().safeParse(reply.body);
  if (!data) return unexpected(reply, "Apocrypha's health");
  if (data.ok) return ok(`${reply.url} is healthy.`);
  return problem(
    `${reply.url} says that the store refuses writes.`,
    "Mend any finding about permissions or the store, and check that the disk is writable and not full.",
  );
}

/** Asking the process directly tells a stopped service from a fault in the proxy before it. */
export async function probeService({ config }: Installation): Promise<Outcome[]> {
  if (!config.MCP_PUBLIC_HOSTNAME || config.PORT === 0) return [];
  return [await askHealth(originOf({ ...config, MCP_PUBLIC_HOSTNAME: undefined }))];
}

export async function probeHealth({ config }: Installation): Promise<Outcome> {
  if (config.MCP_PUBLIC_HOSTNAME || config.PORT !== 0) return askHealth(originOf(config));
  return off("MCP_PUBLIC_HOSTNAME and PORT do not give an address to try.");
}

export async function probeChallenge({ config }: Installation): Promise<Outcome> {
  const origin = originOf(config);
  const reply = await ask(origin + mcp.path, listTools());
  const challenge = reply.headers?.get("www-authenticate") ?? "";
  if (reply.status === 200) {
    return problem(
      `${reply.url} answered 200 without a token, so a connector would never sign in.`,
      "Pass this path to Apocrypha, and let the proxy add no Authorization header: that opens the memory to anyone.",
    );
  }
  if (reply.status !== 401) return unexpected(reply, "401");
  if (!/^Bearer .*resource_metadata=/i.test(challenge)) {
    return problem(
      `${reply.url} answered 401 without the challenge that starts a sign-in.`,
      "Let the proxy pass the server's WWW-Authenticate header on, and ask for no password of its own.",
    );
  }
  return challenge.includes(`resource_metadata="${origin}${RESOURCE_METADATA_PATH}"`)
    ? ok("A call without a token gets 401 and the challenge.")
    : problem(`The challenge points somewhere other than ${origin}.`, SAME_SETTINGS);
}

/** The server must publish every member of the document that these settings give. */
function probeMetadata(name: keyof typeof discovery, title: string): Find {
  const { paths, document } = discovery[name];
  return async ({ config }) => {
    const origin = originOf(config);
    const reply = await ask(origin + paths[0]);
    const wanted = Object.entries(document(origin));
    const found = new Map(Object.entries(reply.body ?? {}));
    if (!wanted.some(([member]) => found.has(member))) return unexpected(reply, title);
    return wanted.every(([member, value]) => isDeepStrictEqual(found.get(member), value))
      ? ok(`The ${title} is that of ${origin}.`)
      : problem(`The ${title} is not that of ${origin}.`, SAME_SETTINGS);
  };
}

export const probeResource = probeMetadata("resourceMetadata", "resource metadata");
export const probeIssuer = probeMetadata("serverMetadata", "authorization server metadata");

export async function probeTools({ config }: Installation): Promise<Outcome> {
  const token = config.MCP_BEARER_TOKEN ?? readSecrets(config).bearerToken;
  if (!token) return off("This command knows no static token.");
  const reply = await ask(originOf(config) + mcp.path, listTools(token));
  if (reply.status === 401) {
    return problem(
      "The server refused the static token.",
      "Restart the server if MCP_BEARER_TOKEN has changed, and let the proxy pass the Authorization header on.",
    );
  }
  const listed = toolListNeeds.safeParse(reply.body).data?.result.tools.map(({ name }) => name);
  if (!listed) return unexpected(reply, "a tool list");
  const missing = Object.values(tools)
    .map(({ name }) => name)
    .filter((name) => !listed.includes(name));
  if (missing.length === 0) return ok(`The static token lists ${listed.length} tools.`);
  const lacks = `The server lacks ${missing.join(", ")}.`;
  return problem(lacks, "Restart it, so that it runs this version.");
}
