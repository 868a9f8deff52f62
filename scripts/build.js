// Plain JavaScript on esbuild, a production dependency, so that `npm ci --omit=dev` can build.
import { chmodSync, cpSync, readFileSync, rmSync } from "node:fs";
import { buildSync } from "esbuild";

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
