// The fields with which the owner names a client and limits it.
import type { Limits } from "../../../../schema/grants.js";
import { OAUTH_LIMITS } from "../../../../schema/oauth.js";
import { TOPICS } from "../../../../schema/topics.js";
import { hint, row } from "../parts/boxes.js";
import { checkbox, field } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";

/** The pattern has the browser stop a name of spaces, so that the rest of the form is not lost. */
export function nameField(label: string, value = ""): Markup {
  return field(
    label,
    html`<input name="name" value="${value}" maxlength="${OAUTH_LIMITS.clientNameCharacters}" pattern=".*\\S.*" title="A name that is not only spaces" required>`,
  );
}

export function topicFields(topics: Limits["topics"]): Markup {
  const boxes = TOPICS.map((topic) => checkbox("topics", topic, topics?.includes(topic), topic));
  return html`<fieldset><legend>Limit it to these topics</legend>${row(boxes)}
${hint("With none ticked, it sees every memory.")}</fieldset>`;
}

export function limitFields({ isReadOnly, topics }: Limits): Markup {
  return html`${topicFields(topics)}${checkbox("read_only", "Make it read-only", isReadOnly)}`;
}
