import { expect, it } from "vitest";
import { chatReply } from "../../../schema/model.js";
import { unwrap } from "../../../src/runtime/model/unwrap.js";
import { completion } from "../../support/chat-api.js";

const LINE = "Rent is $1,350; Tasha's share is $550.";

it.each([
  `"${LINE}"`,
  `“${LINE}”`,
  `'${LINE}'`,
  `\`${LINE}\``,
  `**${LINE}**`,
  `\`\`\`${LINE}\`\`\``,
  `\`\`\`text\r\n${LINE}\r\n\`\`\``,
  `Here you are.\n\`\`\`\n"${LINE}"\n\`\`\`\nThat is 38 bytes.`,
  `<think>\nIt must be "short".\n\`\`\`a draft\`\`\`</think>\n\n${LINE}`,
  `The template opened the block.</think>${LINE}`,
  `<|channel>thought\nHm.<channel|>${LINE}`,
  `[THINK]Hm.[/THINK]${LINE}`,
  `<|channel|>final<|message|>${LINE}<|return|>`,
  `**Summary:** ${LINE}`,
  `Sure! Here is the one-line summary of block 0-1:\n\n"${LINE}"`,
  `#0-1 2026-01-08..2026-01-09 ${LINE}`,
  LINE.replace("; ", ";\n"),
])("unwraps %j", (answer) => {
  expect(unwrap(answer, LINE)).toBe(LINE);
});

it.each([
  '"Kestrel" paid for "Nimbus"',
  "'Kestrel' paid for 'Nimbus'",
  "Rent: $1,350, due on the 1st.",
  "Summary judgment: won, $4,000.",
  "I can't help my mother with rent any more.",
  "Rent is in the ```note```.",
  "#12 replaced the rent of #3.",
])("leaves %j as it is", (answer) => {
  expect(unwrap(answer, LINE)).toBe(answer);
});

it("reads only the text of an answer in parts", () => {
  const { body } = completion([
    { type: "thinking", text: "Hm." },
    { type: "text", text: LINE },
  ]);
  expect(chatReply.parse(body).choices[0].message.content).toBe(LINE);
});
