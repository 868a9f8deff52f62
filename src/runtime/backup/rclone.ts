import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { settings } from "../../../schema/settings.js";
import { syncData, syncFolder, withOpen } from "../disk/durable.js";
import { errorCode, Refusal } from "../errors.js";

const NOT_COPIED =
  "rclone could not copy to BACKUP_REMOTE. The job's log has its reason; check the remote's name, keys and free space, the network, and that this rclone is new enough for that kind of remote.";
const NOT_THE_SAME =
  "The copy at BACKUP_REMOTE could not be read back whole, so it does not count. The next run sends it again; the job's log has rclone's reason.";

/** rclone's exit code names no cause, so a folder on this machine is tried first. */
function checkWritable(folder: string): void {
  if (!fs.existsSync(folder) && dirname(folder) !== folder) return checkWritable(dirname(folder));
  try {
    fs.accessSync(folder, fs.constants.W_OK);
  } catch (error) {
    throw new Refusal(
      errorCode(error) === "EROFS"
        ? `BACKUP_REMOTE is read-only to the job. If the disk itself is writable, run \`systemctl edit apocrypha-backup\` and add, under [Service]: ReadWritePaths=${folder}`
        : `The job cannot write to BACKUP_REMOTE (${errorCode(error)}). See that the disk is mounted, that the job's user owns the folder, and on a server that it is not under /home.`,
    );
  }
}

/**
 * Sends archives that are missing or differ there, and reads the `unchecked` ones back. It deletes
 * nothing. rclone reports its own errors, on standard error.
 */
export async function copyOffMachine(
  folder: string,
  remote: string,
  { checked, unchecked }: { checked: string[]; unchecked: string[] },
): Promise<void> {
  const rclone = (args: string[], names: string[], failure: string): void => {
    if (names.length === 0) return;
    const command = [...args, "--files-from-raw", "-", "--", folder, remote];
    const { status, error } = spawnSync("rclone", command, {
      input: names.join("\n"),
      stdio: ["pipe", "ignore", "inherit"],
      // Our own secrets are none of its business.
      env: Object.fromEntries(Object.entries(process.env).filter(([name]) => !(name in settings))),
    });
    if (errorCode(error) === "ENOENT") throw new Refusal("rclone is not installed. Install it.");
    if (status !== 0) throw new Refusal(failure);
  };
  const isDisk = isAbsolute(remote);
  // rclone would take a bare word for a folder on this machine, and report success.
  if (!isDisk && !remote.includes(":")) {
    throw new Refusal("BACKUP_REMOTE lacks its colon. Write it as remote:folder.");
  }
  if (isDisk) checkWritable(remote);
  rclone(["copy", "--ignore-times"], unchecked, NOT_COPIED);
  rclone(["copy", "--checksum"], checked, NOT_COPIED);
  if (isDisk) {
    // Until it is synced, a copy is only in this machine's memory.
    for (const name of unchecked) await withOpen(join(remote, name), "r+", syncData);
    await syncFolder(remote);
  }
  rclone(["check", "--one-way", "--download", "--quiet"], unchecked, NOT_THE_SAME);
}
