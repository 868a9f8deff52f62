// The owner's page over plain HTTP, and a year of invented memories to show on it.
import fs from "node:fs";
import { vi } from "vitest";
import { ACCESS_KEY } from "./process.js";
import { testServer } from "./server.js";
import { appendLog, fixture, linesOf, tempFolder, writeTree } from "./stores.js";

export function nurseYear(dir = tempFolder()) {
  const { notes, summaries } = JSON.parse(fs.readFileSync(fixture("nurse-year.json"), "utf8"));
  const drafts = notes.map(({ date, text, pin, replaces, until }) => {
    const markers = [
      pin && "pin",
      replaces?.length && `replaces #${replaces.join(" #")}`,
      until && `until ${until}`,
    ];
    return { date, text: [...markers.filter(Boolean).map((one) => `[${one}]`), text].join(" ") };
  });
  appendLog(dir, drafts);
  writeTree(dir, drafts.length, (range) => summaries[range] ?? `About ${range}.`);
  return dir;
}

export const textsOf = (dir) => linesOf(dir).map((line) => line.replace(/^\S+ \S+ /, ""));

/** The ids and ranges that a page lists, in order. */
export const listed = ({ body }) =>
  [...body.matchAll(/class="text[ "][^>]*href="\/\w+\/([\d-]+)"/g)].map(([, name]) => name);

/** The address and the fields of each form that holds a button with this label. */
export function formsOf({ body }, label: string) {
  const forms = [...body.matchAll(/<form [^>]*action="(.*?)".*?<\/form>/gs)];
  return forms.flatMap(([form, action]) => {
    const button = new RegExp(`<button[^>]*>${label}</button>`).exec(form)?.[0];
    const inputs = [...(form.match(/<input[^>]*>/g) ?? []), button].join("");
    const sent = inputs.replace(/<input type="(checkbox|radio)"(?![^>]* checked)[^>]*>/g, "");
    const fields = [...sent.matchAll(/name="([\w,-]+)" (?:value="(.*?)"|checked)/g)];
    const named = fields.map(([, name, value = "on"]) => [
      name,
      value.replaceAll("&quot;", '"').replaceAll("&amp;", "&"),
    ]);
    return button ? [{ action, fields: Object.fromEntries(named) }] : [];
  });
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
  const get = (path: string) => send(path, {}, { "sec-fetch-site": "same-origin" });
  const post = (path: string, fields = {}, headers = {}) =>
    send(path, { method: "POST", body: new URLSearchParams(fields) }, headers);
  const follow = async (page) =>
    page.status === 303 ? follow(await get(page.headers.get("location"))) : page;
  /** Sends a form from `formsOf`, and gives the page that it leads to. */
  const submit = async ({ action, fields }, typed = {}) =>
    follow(await post(action, { ...fields, ...typed }));
  const press = async (path: string, label: string, typed = {}) =>
    submit(formsOf(await get(path), label)[0], typed);
  return { cookie, get, post, follow, submit, press };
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

/** Likewise, at noon on that day. The test must go back to real timers. */
export function ownerOn(day: string, dir: string) {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date(`${day}T12:00:00Z`) });
  return ownerOf(dir, { APOCRYPHA_TIME_ZONE: "UTC" });
}
