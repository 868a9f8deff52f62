// Giving access: to an assistant, a coding agent, a script or a calendar.
import { brief, calendarUrl, mcp } from "../../../../schema/http.js";
import { CALENDAR_WARNING, describeTopics } from "../../access-words.js";
import { AGENT_TOPICS, AGENTS, isAgent, setUpAgent } from "../../setups/agents.js";
import { CUSTOM_INSTRUCTIONS, clientSetups, tokenSetup } from "../../setups/overview.js";
import { card, copyBox, fold, folds, hint, row, section } from "../parts/boxes.js";
import { button, form, menu } from "../parts/forms.js";
import { html, type Markup } from "../parts/html.js";
import { pathTo } from "../parts/paths.js";
import { BadRequest, type Handler, type PageContext, type Screen } from "../requests/context.js";
import { chosenTopics, limitFields, nameField, topicFields } from "./fields.js";

export function connectGuide({ origin }: PageContext): Markup {
  const guides = clientSetups(origin + mcp.path)
    .filter(({ key }) => !isAgent(key))
    .map(({ name, steps, snippet }, index) =>
      fold(name, [html`<p>${steps}</p>`, snippet && copyBox(snippet)], index === 0),
    );
  const approving =
    "Each one sends you to an approval page, which asks for the key that you used here.";
  const pasting = "Paste this into the assistant's custom instructions.";
  return html`${section("Connect an assistant", [hint(approving), folds(guides)])}
${section("Make it look every time", [hint(pasting), copyBox(CUSTOM_INSTRUCTIONS)])}`;
}

export function calendarForm(): Markup {
  return form("addCalendar", {}, [
    hint(CALENDAR_WARNING),
    nameField("Where it is used", "My phone"),
    topicFields(null),
    row(button("Make an address")),
  ]);
}

export function grantForms(): Markup {
  const agents = Object.entries(AGENTS).map(([key, { name }]) => [key, name] as const);
  const agent = [
    hint("One paste connects it, and has it start each conversation with its topics."),
    menu("agent", "Agent", agents),
    topicFields(AGENT_TOPICS),
    row(button("Make the set-up")),
  ];
  const token = [
    hint("For a program that cannot open a browser. It lasts until you revoke it."),
    nameField("Name"),
    limitFields({ isReadOnly: false, topics: null }),
    row(button("Make a token")),
  ];
  return html`${section("Connect a coding agent", form("setUp", {}, agent, { style: "card" }))}
${section("Add a token", form("addToken", {}, token, { style: "card" }))}
<div id="calendar">${section("Subscribe from a calendar", card(calendarForm()))}</div>`;
}

function secretScreen(title: string, lead: Screen["lead"], content: Markup[]): Screen {
  const body = html`${content}<p class="more"><a href="${pathTo("access")}">Back to Access</a></p>`;
  return { isSecret: true, title, lead, body };
}

export const setUp: Handler<"setUp"> = async (context, { agent, ...choice }) => {
  if (!isAgent(agent)) throw new BadRequest("There is no set-up for that program.");
  const topics = chosenTopics(choice);
  const { name, sees, steps, snippet, afterwards } = await setUpAgent(context, agent, topics);
  return secretScreen(`Set up ${name}`, sees, [
    html`<p>${steps} ${afterwards}</p>`,
    hint("Tap the box to select all of it."),
    copyBox(snippet),
  ]);
};

export const addToken: Handler<"addToken"> = async ({ origin, services, clients }, input) => {
  const { name, read_only: isReadOnly } = input;
  const topics = chosenTopics(input);
  const sees = await describeTopics(services, topics);
  const { id, token } = await clients.add(name, { isReadOnly, topics });
  services.log.info({ client: id, isReadOnly, topics }, "A token was made on the owner's page");
  const lead = html`With it, <bdi>${name}</bdi> sees ${sees}, and ${isReadOnly ? "cannot" : "can"} write. Copy it now: it cannot be shown again.`;
  return secretScreen("Your new token", lead, [
    copyBox(token),
    html`<p>A program sends it to <code>${origin}${mcp.path}</code> or <code>${brief.path}</code> as <code>Authorization: Bearer &lt;token&gt;</code>. For Claude Code, run:</p>`,
    copyBox(tokenSetup(origin + mcp.path, token)),
  ]);
};

export const addCalendar: Handler<"addCalendar"> = async ({ origin, services, clients }, input) => {
  const topics = chosenTopics(input);
  const sees = await describeTopics(services, topics);
  const { id, token } = await clients.add(input.name, { kind: "calendar", topics });
  services.log.info({ client: id, topics }, "A calendar address was made on the owner's page");
  const lead = `It has the dates of ${sees}. Copy it now: it cannot be shown again.`;
  return secretScreen("Your calendar's address", lead, [
    copyBox(calendarUrl(origin, token)),
    html`<p>In your calendar, subscribe to it by its address. ${CALENDAR_WARNING}</p>`,
  ]);
};
