import type { MarkerDefinition } from "./define.js";
import { TOPICS_AND_NONE } from "./topics.js";

export const INTERVAL = "week|month|quarter|year|[1-9]\\d{0,2} (?:weeks|months|years)";

/** What may open a memory's text, in the order in which it is written. */
export const markers: MarkerDefinition[] = [
  {
    name: "pin",
    holds: "flag",
    description: "The head shows it for as long as it is current.",
    samples: [{ text: "[pin]", value: true }],
    lookalikes: ["[Pin]", "[pinned]", "[pin #3]"],
  },
  {
    name: "replaces",
    holds: "ids",
    description: "The earlier memories that it corrects or outdates.",
    samples: [
      { text: "[replaces #12]", value: [12] },
      { text: "[replaces #40 #4294967296]", value: [40, 4294967296] },
    ],
    lookalikes: ["[replaces]", "[replaces 12]", "[replaces #12 and #13]"],
  },
  {
    name: "until",
    holds: "day",
    description: "The last day on which it holds, or the day of its deadline.",
    samples: [{ text: "[until 2028-02-29]", value: "2028-02-29" }],
    lookalikes: ["[until 2027-02-29]", "[until 2027-03]", "[until March]"],
  },
  {
    name: "withdraws",
    holds: "ids",
    description: "The earlier memories that are shown no more.",
    samples: [{ text: "[withdraws #25 #26]", value: [25, 26] }],
    lookalikes: ["[withdraws]", "[withdraws $25]"],
  },
  {
    name: "restores",
    holds: "ids",
    description: "The withdrawn memories that are shown again.",
    samples: [{ text: "[restores #25]", value: [25] }],
    lookalikes: ["[restores]", "[restores furniture]"],
  },
  {
    name: "from",
    holds: "day",
    description: "The day on which it happened or takes effect.",
    samples: [{ text: "[from 2027-02-01]", value: "2027-02-01" }],
    lookalikes: ["[from Mum]", "[from 2027-02]"],
  },
  {
    name: "every",
    holds: { pattern: INTERVAL },
    description: "How often its `until` comes round again.",
    samples: [
      { text: "[every year]", value: "year" },
      { text: "[every 6 months]", value: "6 months" },
    ],
    lookalikes: ["[every]", "[every day]", "[every 0 weeks]"],
  },
  {
    name: "topic",
    holds: { pattern: TOPICS_AND_NONE.join("|") },
    description: "What it is about, which decides the clients that may see it.",
    samples: [{ text: "[topic work]", value: "work" }],
    lookalikes: ["[topic]", "[topic cars]", "[topic workshop]"],
  },
  {
    name: "past",
    holds: "flag",
    description: "It happened and is over.",
    samples: [{ text: "[past]", value: true }],
    lookalikes: ["[past due]", "[pasta]"],
  },
  {
    name: "notpast",
    holds: "flag",
    description: "Beside `labels`, it takes `past` off.",
    samples: [{ text: "[notpast]", value: true }],
    lookalikes: ["[not past]"],
  },
  {
    name: "labels",
    holds: "ids",
    description: "The earlier memories that get this record's topic, or its `past`.",
    samples: [{ text: "[labels #3 #7]", value: [3, 7] }],
    lookalikes: ["[labels]", "[labels printed]"],
  },
];

/** The right form, if a text's words open with what was probably meant as a marker. */
export function nearMissOfMarker(words: string): string | undefined {
  const [, typed = "", rest = ""] = /^\[ ?([a-z]+)([^\]]*)\]/.exec(words.toLowerCase()) ?? [];
  const stemOf = (name: string): string => name.replace(/(?:ned|e?[sd]|e)$/, "");
  const marker = markers.find(({ name }) => stemOf(name) === stemOf(typed));
  // "[past due]" and "[restores furniture]" could not be those markers.
  const takesNoWords = marker?.holds === "flag" || marker?.holds === "ids";
  return takesNoWords && /^\D*\p{L}\D*$/u.test(rest) ? undefined : marker?.samples[0]?.text;
}

/** The words of records that the program writes itself. */
export const FIXED_WORDS = {
  withdrawal: "Withdrawn at the owner's request.",
  erased: "(erased)",
} as const;
