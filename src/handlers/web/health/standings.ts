// How each part of the installation stands: a card on Health and, if it is wrong, a line on every tab.
import { backupStatus } from "../../../runtime/backup/status.js";
import { asDiskRefusal, Refusal } from "../../../runtime/errors.js";
import { mirrorStatus } from "../../../runtime/mirror/status.js";
import { countPending } from "../../../runtime/store/tree/pending.js";
import type { View } from "../../../runtime/store/view.js";
import { isModelInCharge } from "../../summariser/charge.js";
import { modelStatus } from "../../summariser/status.js";
import { html, type Markup } from "../parts/html.js";
import { blockPath, pathTo } from "../parts/paths.js";
import { amount, memoriesAmount, summariesAmount } from "../parts/words.js";
import type { PageContext } from "../requests/context.js";
import { backupStanding, mirrorStanding, modelStanding, type Standing } from "./job-standings.js";

function button(path: string, words: string): Markup {
  return html`<p class="row"><a class="button" href="${path}">${words}</a></p>`;
}

function log(mood: Standing["mood"], headline: string, advice: string, alert?: string): Standing {
  const more = button(pathTo("fullCheck"), "Check every record");
  return { subject: "The log", mood, headline, advice: [advice], more, alert };
}

function logStanding(
  { fault, damaged, count }: View,
  takesWrites: boolean,
  findings: number,
): Standing {
  if (fault)
    return log(
      "bad",
      "It needs repair",
      `${fault.problem} You should ${fault.remedy}`,
      "The memory needs repair",
    );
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

/** `isUrgent` has earlier findings checked again, however long that takes. */
export async function standingsOf(
  { services, findings }: PageContext,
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
    const refusal = asDiskRefusal(error);
    if (!(refusal instanceof Refusal)) throw error;
    return [log("bad", "It cannot be read", refusal.message, "The memory cannot be read")];
  }
}
