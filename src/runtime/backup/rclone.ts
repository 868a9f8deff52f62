import { spawnSync } from "node:child_process";
import { isAbsolute, join } from "node:path";
import { settings } from "../../../schema/settings.js";
import { errorCode, Refusal } from "../errors.js";
import { isEncrypted } from "./encryption.js";

/**
 * Copies those of the archives that are encrypted and not yet there, so a missed day is made up.
 * It never deletes or overwrites. rclone reports its own errors, on standard error.
 */
export function copyOffMachine(folder: string, names: string[], remote: string): void {
  // rclone would take a bare word for a folder on this machine, and report success.
  if (!remote.includes(":") && !isAbsolute(remote)) {
    throw new Refusal("BACKUP_REMOTE lacks its colon. Write it as remote:folder.");
  }
  const { status, error } = spawnSync(
    "rclone",
    ["copy", "--ignore-existing", "--files-from-raw", "-", "--", folder, remote],
    {
      input: names.filter((name) => isEncrypted(join(folder, name))).join("\n"),
      stdio: ["pipe", "ignore", "inherit"],
      // Our own secrets are none of its business.
      env: Object.fromEntries(Object.entries(process.env).filter(([name]) => !(name in settings))),
    },
  );
  if (errorCode(error) === "ENOENT") throw new Refusal("rclone is not installed. Install it.");
  if (status === 0) return;
  throw new Refusal(
    "rclone could not copy to BACKUP_REMOTE. The job's log has its reason; check the remote's name, its keys and the network.",
  );
}
