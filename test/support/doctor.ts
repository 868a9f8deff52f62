import { asReported } from "../../src/handlers/cli/health.js";
import { examine } from "../../src/handlers/health/checks.js";

/** What `doctor --json` says of one check. With PORT 0 there is no address to try. */
export async function doctorOn(check: string, dir: string, env = {}) {
  const results = await examine({ MEMORY_DIR: dir, PORT: "0", ...env });
  return results.filter((result) => result.check === check).map(asReported);
}
