import { DOCTOR_LIMITS } from "../../../schema/doctor.js";
import { errorCode } from "../../runtime/errors.js";
import { type Outcome, problem } from "./outcome.js";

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
export async function ask(url: string, request?: RequestInit): Promise<Reply> {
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

export function unexpected(reply: Reply, wanted: string): Outcome {
  const { url, silence, status } = reply;
  if (silence) return problem(`${url} did not answer (${silence}).`, fixForSilence(url, silence));
  return problem(`${url} answered ${status}, not ${wanted}.`, fixForStatus(reply));
}
