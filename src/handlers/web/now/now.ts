// All that is true, by topic: today, or on any other day.
import { LIMITS } from "../../../../schema/limits.js";
import { PAGE_LIMITS } from "../../../../schema/page.js";
import type { NowQuery, RouteName } from "../../../../schema/screens/routes.js";
import { NONE, TOPIC_NAMES, TOPICS_AND_NONE, type TopicOrNone } from "../../../../schema/topics.js";
import type { View } from "../../../runtime/store/view.js";
import { connectGuide } from "../access/connect.js";
import { restoreGuide } from "../health/health.js";
import { fold, hint, moreLink, notice, section } from "../parts/boxes.js";
import { dateField, hidden } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { memoryList } from "../parts/memory-list.js";
import { pathTo, type Values } from "../parts/paths.js";
import { amount, day } from "../parts/words.js";
import { type PageContext, type Screen, withView } from "../requests/context.js";
import { countQuestions } from "../review/review.js";
import { countComingSoon } from "./coming.js";
import { writtenByOthers } from "./news.js";

/** Pins first, then the newest. */
function* idsOf(view: View, topic: TopicOrNone, past: boolean): Generator<number> {
  const { present, standings } = view;
  const pins = past ? [] : present.pins().filter((id) => (standings.topicOf(id) ?? NONE) === topic);
  yield* pins.toReversed();
  for (const id of present.ids({ topic, past }, "newest")) if (!pins.includes(id)) yield id;
}

function topicSection(view: View, query: NowQuery, topic: TopicOrNone): Markup | false {
  const { past, skip, on } = query;
  const count = view.present.count({ topic, past });
  const pastCount = past ? 0 : view.present.count({ topic, past: true });
  if (count + pastCount === 0) return false;
  const end = skip + PAGE_LIMITS.memoriesPerTopic;
  const ids: number[] = [];
  for (const id of idsOf(view, topic, past)) {
    if (ids.length === end) break;
    ids.push(id);
  }
  const pastAmount = amount(pastCount, "past memory", "past memories");
  return html`<section class="topic"><h2>${TOPIC_NAMES[topic]} <span>${count}</span></h2>
${topic === NONE && !on && hint("Tick some to give them a topic.")}
${memoryList(view, ids.slice(skip), { isBrief: true })}
${count > end && moreLink(pathTo("now", { ...query, topic, skip: end }), `${count - end} more`)}
${pastCount > 0 && moreLink(pathTo("now", { on, topic, past: true }), pastAmount)}</section>`;
}

/** A second tap on a chosen one takes it off. */
function chips(view: View, { topic: chosen, past, on }: NowQuery): Markup {
  const chip = (words: string, isChosen: boolean, values: Values): Markup =>
    html`<a href="${pathTo("now", { on, past, topic: chosen, ...values })}"${isChosen && html` aria-current="true"`}>${words}</a>`;
  const topics = TOPICS_AND_NONE.filter((topic) => view.present.count({ topic }) > 0).map((topic) =>
    chip(TOPIC_NAMES[topic], topic === chosen, { topic: topic !== chosen && topic }),
  );
  return html`<nav class="row chips" aria-label="Topics">${topics}${chip("Past", past, { past: !past })}</nav>`;
}

/** What may need the owner: new memories, the next dates and open questions. */
function glance(context: PageContext, view: View): Markup {
  const tile = (route: RouteName, count: number, words: string): Markup =>
    html`<a href="${pathTo(route)}"><b>${count}</b> ${words}</a>`;
  const unseen = writtenByOthers(view, context.lastLook.read()?.count);
  const tiles = [
    tile("coming", countComingSoon(view), "coming soon"),
    tile("news", unseen.length, "new"),
    tile("review", countQuestions(view), "to review"),
  ];
  return html`<nav class="row glance" aria-label="At a glance">${tiles}</nav>`;
}

function firstScreen(context: PageContext): Screen {
  return {
    title: "Nothing is remembered yet",
    lead: html`Connect an assistant, <a href="${pathTo("memories")}">write the first note</a> yourself, or <a href="${pathTo("startImport")}">bring in what you have</a>.`,
    body: [connectGuide(context), section("Restore a backup", restoreGuide(context))],
  };
}

export const now = withView<"now">((today, query, context) => {
  if (today.count === 0) return firstScreen(context);
  const { topic, past, on } = query;
  const view = on ? today.on(on) : today;
  const topics = topic ? [topic] : TOPICS_AND_NONE;
  const isNarrowed = Boolean(on ?? topic ?? past);
  const sections = topics.map((one) => topicSection(view, query, one));
  const unshown = view.present.pins().length - LIMITS.currentPins;
  const state = past ? "over" : "true";
  const tense = on && on > today.today ? "will be" : "was";
  const anotherDay = html`<form class="row" action="${pathTo("now")}">${hidden({ topic, past })}${dateField("on", "Day", on)}<button>Show that day</button></form>`;
  return {
    title: on ? `What ${tense} ${state} on ${day(on)}` : `What is ${state} now`,
    lead: isNarrowed && html`<a href="${pathTo("now")}">All that is true now</a>`,
    body: html`${!isNarrowed && glance(context, view)}${chips(view, query)}
${fold("As it stood on another day", anotherDay, on !== undefined)}
${unshown > 0 && notice(`Assistants get only the newest ${LIMITS.currentPins} pins. Unpin ${unshown}.`)}
<div class="topics">${sections.some(Boolean) ? sections : hint("There is nothing here.")}</div>
${moreLink(pathTo("cover"), "What an assistant reads when it wakes")}`,
  };
});
