// The owner's page over plain HTTP, and a year of invented memories to show on it.
import fs from "node:fs";
import { withMarkers } from "./freelancer.js";
import { ACCESS_KEY } from "./process.js";
import { testServer } from "./server.js";
import { fixture } from "./stores.js";

export function freelancerYear() {
  const { notes } = JSON.parse(fs.readFileSync(fixture("freelancer-year.json"), "utf8"));
  return withMarkers(notes).memories;
}

/** Sends what a browser holding `cookie` would. `words` is the page's main text, still escaped. */
export function visitor(base: string, cookie = "") {
  const send = async (path: string, init: RequestInit, more = {}) => {
    const headers = { cookie, ...more };
    const response = await fetch(base + path, { ...init, headers, redirect: "manual" });
    const body = await response.text();
    const main = /<main>(.*)<\/main>/s.exec(body)?.[1] ?? "";
    const words = main.replace(/<[^>]*>/g, "").replace(/\s+/g, " ");
    return { status: response.status, headers: response.headers, body, words };
  };
  return {
    cookie,
    get: (path: string) => send(path, {}),
    post: (path: string, fields = {}, headers = {}) =>
      send(path, { method: "POST", body: new URLSearchParams(fields) }, headers),
  };
}

export async function signedIn(base: string) {
  const { headers } = await visitor(base).post("/", { access_key: ACCESS_KEY });
  return visitor(base, headers.get("set-cookie")?.split(";")[0]);
}

/** A server, and the owner signed in to it. */
export async function ownerOf(dir?: string, env: Record<string, string> = {}) {
  const server = await testServer(dir, env);
  return { ...server, ...(await signedIn(server.base)) };
}
