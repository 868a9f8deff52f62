// The fields with which the owner names a client and limits it.
import type { Limits } from "../../../../schema/grants.js";
import { OAUTH_LIMITS, type TopicChoice } from "../../../../schema/oauth.js";
import { TOPICS } from "../../../../schema/topics.js";
import { hint, row } from "../parts/boxes.js";
import { checkbox, field, menu } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { BadRequest } from "../requests/context.js";

export const NONE_TICKED = 'No topic is ticked. Tick one, or choose "Every memory".';
const SEES = { ticked: "Only the ticked topics", all: "Every memory" };

/** The pattern has the browser stop a name of spaces, so that the rest of the form is not lost. */
export function nameField(label: string, value = ""): Markup {
  const input = html`<input name="name" value="${value}" maxlength="${OAUTH_LIMITS.clientNameCharacters}" pattern=".*\\S.*" title="A name that is not only spaces" required>`;
  return field(label, input);
}

/** Its own topics come first and in their order, since a client's notes take the first. */
export function topicFields(topics: Limits["topics"]): Markup {
  const boxes = [...new Set([...(topics ?? []), ...TOPICS])].map((topic) =>
    checkbox("topics", topic, topics?.includes(topic), topic),
  );
  const wayToAll = topics
    ? menu("sees", "It sees", Object.entries(SEES))
    : hint("With none ticked, it sees every memory.");
  return html`<fieldset><legend>Limit it to these topics</legend>${row(boxes)}${wayToAll}</fieldset>`;
}

/** What those fields say. An empty list is a slip, which no client may be given. */
export function tickedTopics({ topics, sees }: TopicChoice): Limits["topics"] {
  if (sees === "all") return null;
  return sees === "ticked" ? (topics ?? []) : topics;
}

export function chosenTopics(choice: TopicChoice): Limits["topics"] {
  const topics = tickedTopics(choice);
  if (topics?.length === 0) throw new BadRequest(NONE_TICKED);
  return topics;
}

export function limitFields({ isReadOnly, topics }: Limits): Markup {
  return html`${topicFields(topics)}${checkbox("read_only", "Make it read-only", isReadOnly)}`;
}
