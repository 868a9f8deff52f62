import { PAGE_PATHS } from "../../../../schema/page.js";
import { countPending } from "../../../runtime/memory/pending.js";
import type { View } from "../../../runtime/memory/view.js";
import { type MirrorStatus, mirrorStatus, whyOff } from "../../../runtime/mirror/status.js";
import type { Services } from "../../../runtime/services.js";
import { verify } from "../../../runtime/memory/upkeep/verify.js";
import { html, type Markup } from "../kit/html.js";
import { downloads } from "./export.js";
import { frame } from "./frame.js";
import type { Visit } from "./visit.js";
import { ago, amount, memoriesAmount, orRefusal, prose, summariesAmount } from "./words.js";

interface Standing {
  mood: "good" | "waiting" | "bad" | "off";
  headline: string;
  detail: Markup;
}

function card(subject: string, { mood, headline, detail }: Standing): Markup {
  return html`<section class="card standing"><h2>${subject}</h2><p class="headline ${mood}">${headline}</p>${detail}</section>`;
}

function said(message: string): Markup {
  return html`<p>${prose(message)}</p>`;
}

function logStanding({ fault, damaged, count }: View, takesWrites: boolean): Standing {
  const standing = (mood: Standing["mood"], headline: string, message: string): Standing => ({
    mood,
    headline,
    detail: html`${said(message)}<p class="row"><a class="button" href="${PAGE_PATHS.verify}">Check every record</a></p>`,
  });
  if (fault) return standing("bad", "It needs repair", fault.message);
  if (damaged.length > 0) {
    const headline = `${amount(damaged.length, "record is", "records are")} damaged`;
    return standing("bad", headline, "The full check names each one and how to put it back.");
  }
  if (!takesWrites) {
    const advice = "Check that the disk has room and that the server may write to its data folder.";
    return standing("bad", "New notes cannot be saved", advice);
  }
  const more = "A full check also compares each memory with the checksum taken when it was saved.";
  return standing("good", `${memoriesAmount(count)}, no damage seen`, more);
}

function treeStanding(view: View): Standing {
  if (view.fault && view.fault.stops !== "writes") {
    return { mood: "off", headline: "Unknown", detail: said("Repair the store first.") };
  }
  const pending = countPending(view);
  if (pending === 0) {
    const detail = said("An assistant can wake straight away.");
    return { mood: "good", headline: "Nothing is pending", detail };
  }
  return {
    mood: "waiting",
    headline: `${summariesAmount(pending)} to be written`,
    detail: said(
      "The next assistant to wake does that first. To have it done now, ask one to call `apocrypha_sleep`.",
    ),
  };
}

function mirrorStanding(status: MirrorStatus): Standing {
  const { url, lag, lastSuccess, problem } = status;
  if (url === null) {
    const offer = "If you like, a Google Doc can hold a live copy. `docs/mirror.md` has the steps.";
    return status.missing.length > 0
      ? { mood: "waiting", headline: "Partly set up", detail: said(whyOff(status)) }
      : { mood: "off", headline: "Off", detail: said(offer) };
  }
  const isCurrent = !lag && lastSuccess !== null;
  const behind = lag ? `${memoriesAmount(lag)} behind` : problem ? "Not syncing" : "Not synced yet";
  const advice = problem
    ? [problem.message, problem.remedy]
    : lag
      ? ["It catches up by itself. To do it now, run `apocrypha mirror`."]
      : [];
  return {
    mood: problem ? "bad" : isCurrent ? "good" : "waiting",
    headline: isCurrent && !problem ? "Up to date" : behind,
    detail: html`${advice.map(said)}<p>${lastSuccess && html`Last synced ${ago(lastSuccess)}. `}<a href="${url}" rel="noreferrer">Open the Doc</a></p>`,
  };
}

async function cards({ store, config }: Services): Promise<Markup> {
  const view = await store.view();
  return html`${card("The log", logStanding(view, await store.takesWrites()))}
${card("Summaries", treeStanding(view))}
${card("Google Doc mirror", mirrorStanding(mirrorStatus(config, view.count)))}
<section class="card standing"><h2>Export</h2>${downloads(view)}</section>`;
}

export async function health({ services, session }: Visit): Promise<Response> {
  return frame(session, {
    tab: "health",
    title: "Health",
    lead: "Whether the memory is whole, summarised and copied.",
    body: await orRefusal(async () => html`<div class="tiles">${await cards(services)}</div>`),
  });
}

export async function fullCheck({ services, session }: Visit): Promise<Response> {
  const { ok, memories, sealed, summaries, findings, findingCount } = await verify(services.store);
  const items = findings.map(
    ({ subject, problem, remedy }) =>
      html`<li><p><strong>${subject}</strong>: ${prose(problem)}</p><p class="hint">${prose(remedy)}</p></li>`,
  );
  const sound = `Read ${memoriesAmount(memories)} and ${summariesAmount(summaries)}. ${amount(sealed, "memory has a checksum", "memories have a checksum")}, and none has changed.`;
  return frame(session, {
    tab: "health",
    title: "Full check",
    body: html`${card("Result", {
      mood: ok ? "good" : "bad",
      headline: ok ? "Everything is sound" : amount(findingCount, "finding"),
      detail: ok ? said(sound) : html`<ul class="entries">${items}</ul>`,
    })}
${findings.length < findingCount && html`<p class="hint">The first ${findings.length} are listed.</p>`}`,
  });
}
