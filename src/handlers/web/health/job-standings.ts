// How the work that runs by itself stands: backups, the mirror and the owner's model.
import type { BackupStatus } from "../../../runtime/backup/status.js";
import { type MirrorStatus, whyOff } from "../../../runtime/mirror/status.js";
import { describeBackupWarning, describeLastBackup } from "../../health/backup-words.js";
import type { ModelStatus } from "../../summariser/status.js";
import { html, type Markup } from "../parts/html.js";
import { ago, memoriesAmount } from "../parts/words.js";

export interface Standing {
  subject: string;
  mood: "good" | "waiting" | "bad" | "off";
  headline: string;
  /** Sentences of ours, with commands between backticks. */
  advice: string[];
  more?: Markup | false;
  /** What every tab says, in a few words. */
  alert?: string | false;
}

const BACKUP_WARNINGS = {
  failed: "The last backup failed",
  none: "There is no backup yet",
  old: "The last backup is old",
  "not-copied": "No recent backup is off this machine",
};

export function backupStanding(status: BackupStatus, count: number): Standing {
  const subject = "Backups";
  const warning = describeBackupWarning(status);
  const more = status.last !== null && html`<p>The last: ${describeLastBackup(status)}.</p>`;
  if (!warning) return { subject, mood: "good", headline: "Up to date", advice: [], more };
  const advice = [warning.fix];
  if (count === 0) return { subject, mood: "off", headline: "Nothing to back up yet", advice };
  const headline = BACKUP_WARNINGS[status.warning ?? "none"];
  const mood = status.failure ? "bad" : "waiting";
  return { subject, mood, headline, advice, more, alert: headline };
}

export function mirrorStanding(status: MirrorStatus): Standing {
  const subject = "Google Doc mirror";
  const { url, lag, lastSuccess, problem } = status;
  if (url === null && status.missing.length > 0) {
    const alert = "The mirror is only partly set up";
    return { subject, mood: "waiting", headline: "Partly set up", advice: [whyOff(status)], alert };
  }
  if (url === null) {
    const advice = [
      "If you like, a Google Doc can hold a live copy. `docs/mirror.md` has the steps.",
    ];
    return { subject, mood: "off", headline: "Off", advice };
  }
  const more = html`<p>${lastSuccess && html`Last synced ${ago(lastSuccess)}. `}<a href="${url}" rel="noreferrer">Open the Doc</a></p>`;
  const behind = lag ? `${memoriesAmount(lag)} behind` : undefined;
  if (problem) {
    const advice = [problem.message, problem.remedy];
    return {
      subject,
      mood: "bad",
      headline: behind ?? "Not syncing",
      advice,
      more,
      alert: "The mirror has stalled",
    };
  }
  if (!behind && lastSuccess)
    return { subject, mood: "good", headline: "Up to date", advice: [], more };
  const advice = ["It catches up by itself. To do it now, run `apocrypha mirror`."];
  return { subject, mood: "waiting", headline: behind ?? "Not synced yet", advice, more };
}

export function modelStanding(status: ModelStatus): Standing {
  const subject = "Your own model";
  const { name, address, requestsToday, dailyRequests, lastAnswer, problem } = status;
  if (problem) {
    const passes = problem.kind === "handedOver" || problem.kind === "dailyCap";
    const advice = [problem.message, problem.remedy, "Until then, assistants write the summaries."];
    const [mood, state] = passes ? (["waiting", "paused"] as const) : (["bad", "stalled"] as const);
    return { subject, mood, headline: `It has ${state}`, advice, alert: `Your model has ${state}` };
  }
  if (!status.configured) {
    const advice = [
      "Assistants write the summaries. `docs/model.md` shows how a model of yours can.",
    ];
    return { subject, mood: "off", headline: "Off", advice };
  }
  const more = html`<p>Memories are sent to ${name} at ${address}. ${requestsToday} of ${dailyRequests} requests today. ${lastAnswer && html`Last answered ${ago(lastAnswer)}.`}</p>`;
  return { subject, mood: "good", headline: "On", advice: [], more };
}
