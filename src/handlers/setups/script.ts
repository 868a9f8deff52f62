// A client's settings may exist already, so a set-up adds to them with a few lines of Node. bash,
// zsh and PowerShell all pass on a single-quoted text unchanged, if it holds no single quote and no
// escape that `echo` knows. So one paste serves them all.
import { SECRET_PREFIXES } from "../../../schema/oauth.js";

interface Folder {
  /** Within the home folder. */
  path: string;
  /** The environment variable with which the client moves the folder, and the path below that. */
  moved: [variable: string, path: string];
}

const HELPERS = `const fs = require("fs"), os = require("os"), path = require("path");
function edit(name, change) {
  const file = path.resolve(folder, name);
  const old = fs.existsSync(file) ? new TextDecoder().decode(fs.readFileSync(file)) : "";
  try {
    const text = change(old);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text, { mode: 0o600 });
    console.log("Set up " + file);
  } catch (error) {
    console.error("Not changed, so edit it by hand: " + file + ": " + error.message);
    process.exitCode = 1;
  }
}
function join(old, more) {
  if (typeof more === "string" && os.platform() === "win32") return more.replace(/^curl /, "curl.exe ");
  if (typeof more !== "object") return more;
  if (Array.isArray(more)) {
    const all = [...(old ?? []), ...more.map((item) => join(undefined, item))];
    return [...new Set(all.map((item) => JSON.stringify(item)))].map((item) => JSON.parse(item));
  }
  const both = typeof old === "string" ? { "*": old } : { ...old };
  for (const key in more) both[key] = join(both[key], more[key]);
  return both;
}
const merge = (name, more) => edit(name, (old) => JSON.stringify(join(JSON.parse(old.trim() || "{}"), more), null, 2));
const append = (name, text) => edit(name, (old) => old.includes(text) ? old : old + os.EOL + text + os.EOL);
const prepend = (name, key, rest) => edit(name, (old) => old.includes(key) ? old : key + rest + os.EOL + old);
const write = (name, text) => edit(name, () => text + os.EOL);`;

function raw(text: string): string {
  return `String.raw\`${text}\``;
}

/** Adds to a JSON file, keeping what it holds. */
export function merge(name: string, more: object): string {
  return `merge("${name}", ${JSON.stringify(more, undefined, 2)});`;
}

export function append(name: string, text: string): string {
  return `append("${name}", ${raw(text)});`;
}

export function write(name: string, text: string): string {
  return `write("${name}", ${raw(text)});`;
}

/** Writes a hook's file in the home folder, and has the server end the token that it held before. */
export function writeHook(name: string, text: string, revokeUrl: string): string {
  return `const hook = path.join(os.homedir(), "${name}"), hookText = ${raw(text)};
const tokenOfHook = () => fs.existsSync(hook) && /${SECRET_PREFIXES.named}[A-Za-z0-9_-]+/.exec(fs.readFileSync(hook))?.[0];
const token = tokenOfHook();
write(hook, hookText);
if (token && token !== tokenOfHook()) fetch("${revokeUrl}", { method: "POST", body: new URLSearchParams({ token }) })
  .then((reply) => reply.ok, () => false)
  .then((ok) => console.log(ok ? "Revoked the earlier hook." : "Revoke the earlier hook on the Access page."));`;
}

/** One command that makes the edits. Running it again changes nothing more. */
export function editCommand({ path, moved: [variable, within] }: Folder, edits: string[]): string {
  const moved = `process.env.${variable}`;
  const folder = `const folder = ${moved} ? path.join(${moved}, "${within}") : path.join(os.homedir(), "${path}");`;
  const script = [HELPERS, folder, "", ...edits].join("\n");
  return `echo '${script}' | node -`;
}
