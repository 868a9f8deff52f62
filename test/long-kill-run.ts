// npm run test:kills -- [count]
import assert from "node:assert/strict";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { killRun, NO_FAULTS } from "./support/kills.js";

const dir = fs.mkdtempSync(join(tmpdir(), "apocrypha-kills-"));
const result = await killRun(dir, Number(process.argv[2] ?? 1_000));
console.log(result);
assert.deepEqual(result.faults, NO_FAULTS, `The store is kept in ${dir}`);
fs.rmSync(dir, { recursive: true });
