import type { MarkerDefinition } from "./define.js";

/**
 * What may open a memory's text, in the order in which it is written. Add new ones at the end:
 * an earlier release stops reading at the first marker that it does not know.
 */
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
];

/** The words of records that the program writes itself. */
export const FIXED_WORDS = {
  withdrawal: "Withdrawn at the owner's request.",
  erased: "(erased)",
} as const;
