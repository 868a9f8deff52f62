// Plain JavaScript on esbuild, a production dependency, so that `npm ci --omit=dev` can build.
import { execFileSync, execSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, readFileSync, rmSync, statSync } from "node:fs";

const { bin } = JSON.parse(readFileSync("package.json", "utf8"));

// npm 10 runs `prepare` for each `npx apocrypha`, which would take dist/ from under a running server.
const { npm_command: command, npm_lifecycle_event: script } = process.env;
if (command === "exec" && script === "prepare" && existsSync(bin.apocrypha)) process.exit();

// A global install from git runs this in a clone where npm has installed nothing.
if (!existsSync("node_modules/esbuild")) {
  execSync("npm ci --omit=dev --ignore-scripts --global=false --location=project", {
    stdio: "inherit",
  });
}
const { buildSync } = await import("esbuild");

rmSync("dist", { recursive: true, force: true });
buildSync({
  entryPoints: ["schema/**/*.ts", "src/**/*.ts"],
  outdir: "dist",
  format: "esm",
  platform: "node",
  target: "node20",
});
cpSync("src", "dist/src", { recursive: true, filter: (path) => !/\.(ts|json)$/.test(path) });
chmodSync(bin.apocrypha, 0o755);

// A server is installed by root and run by another user, whom a strict umask would lock out.
if (process.getuid?.() === 0) {
  const isClosed = (/** @type {string} */ path) => !(statSync(path).mode & 0o004);
  const closed = ["package.json", "node_modules", "dist", "deploy"].filter(isClosed);
  if (closed.length > 0) execFileSync("chmod", ["-R", "a+rX", ...closed]);
  execFileSync("chmod", ["a+x", "."]);
}

// npm itself only warns about a Node that is too old.
const { unsupportedNode } = await import(
  new URL("../dist/schema/version.js", import.meta.url).href
);
const complaint = unsupportedNode(process.versions.node);
if (complaint) {
  console.error(complaint);
  process.exitCode = 1;
}
