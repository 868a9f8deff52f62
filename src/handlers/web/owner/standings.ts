// How each part of the installation stands: a card on Health and, if it is wrong, a line on every tab.
import { PAGE_PATHS } from "../../../../schema/page.js";
import { countPending } from "../../../runtime/memory/pending.js";
import type { View } from "../../../runtime/memory/view.js";
import { type MirrorStatus, mirrorStatus, whyOff } from "../../../runtime/mirror/status.js";
import { type BackupStatus, backupStatus } from "../../../runtime/transfer/backup/status.js";
import { describeBackupWarning, describeLastBackup } from "../../backup-words.js";
import { isModelInCharge } from "../../summariser/charge.js";
import { type ModelStatus, modelStatus } from "../../summariser/status.js";
import { html, type Markup } from "../kit/html.js";
import type { Desk } from "./visit.js";
import {
  ago,
  amount,
  blockPath,
  describeFault,
  explain,
  memoriesAmount,
  summariesAmount,
} from "./words.js";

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

function button(path: string, words: string): Markup {
  return html`<p class="row"><a class="button" href="${path}">${words}</a></p>`;
}

function log(mood: Standing["mood"], headline: string, advice: string, alert?: string): Standing {
  const more = button(PAGE_PATHS.verify, "Check every record");
  return { subject: "The log", mood, headline, advice: [advice], more, alert };
}

function logStanding(
  { fault, damaged, count }: View,
  takesWrites: boolean,
  findings: number,
): Standing {
  if (fault) return log("bad", "It needs repair", describeFault(fault), "The memory needs repair");
  const advice = "The full check names each one, and how to put it right.";
  if (damaged.length > 0) {
    const headline = `${amount(damaged.length, "record is", "records are")} damaged`;
    return log("bad", headline, advice, headline);
  }
  if (findings > 0) {
    return log(
      "bad",
      `${amount(findings, "finding")} to mend`,
      advice,
      "The full check found damage",
    );
  }
  if (!takesWrites) {
    const headline = "New notes cannot be saved";
    const remedy = "Check that the disk has room and that the server may write to its data folder.";
    return log("bad", headline, remedy, headline);
  }
  const more = "A full check also compares each memory with the checksum taken when it was saved.";
  return log("good", `${memoriesAmount(count)}, no damage seen`, more);
}

function treeStanding(view: View, isLeftToModel: boolean): Standing {
  const subject = "Summaries";
  if (view.fault && view.fault.stops !== "writes") {
    return { subject, mood: "off", headline: "Unknown", advice: ["Repair the store first."] };
  }
  const first = view.firstPending();
  if (!first) {
    const advice = ["An assistant can wake straight away."];
    return { subject, mood: "good", headline: "Nothing is pending", advice };
  }
  return {
    subject,
    mood: "waiting",
    headline: `${summariesAmount(countPending(view))} to be written`,
    advice: [
      isLeftToModel ? "Your own model does that." : "The next assistant to wake does that first.",
    ],
    more: button(blockPath(first), "Write one yourself"),
  };
}

function backupStanding(status: BackupStatus, count: number): Standing {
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

function mirrorStanding(status: MirrorStatus): Standing {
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

function modelStanding(status: ModelStatus): Standing {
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

/** `isUrgent` has earlier findings checked again, however long that takes. */
export async function standingsOf(
  { services, findings }: Desk,
  isUrgent = false,
): Promise<Standing[]> {
  const { store, config } = services;
  try {
    const view = await store.view();
    return [
      logStanding(view, await store.takesWrites(), await findings.count(isUrgent)),
      treeStanding(view, isModelInCharge(services, view)),
      backupStanding(backupStatus(config), view.count),
      mirrorStanding(mirrorStatus(config, view.count)),
      modelStanding(modelStatus(config, view)),
    ];
  } catch (error) {
    return [log("bad", "It cannot be read", explain(error), "The memory cannot be read")];
  }
}
