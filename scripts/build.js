// Plain JavaScript on esbuild, a production dependency, so that `npm ci --omit=dev` can build.
import { execFileSync, execSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, readFileSync, rmSync, statSync } from "node:fs";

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
chmodSync(JSON.parse(readFileSync("package.json", "utf8")).bin.apocrypha, 0o755);

// A server is installed by root and run by another user, whom a strict umask would lock out.
if (process.getuid?.() === 0) {
  const isClosed = (/** @type {string} */ path) => !(statSync(path).mode & 0o004);
  const closed = ["package.json", "node_modules", "dist", "deploy"].filter(isClosed);
  if (closed.length > 0) execFileSync("chmod", ["-R", "a+rX", ...closed]);
  execFileSync("chmod", ["a+x", "."]);
}
