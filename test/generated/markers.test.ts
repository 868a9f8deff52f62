// Generated from schema/markers.ts by `npm run generate`. Do not edit.
import { markerCodec } from "../../src/generated/markers.js";
import { markerContract } from "../support/marker-contract.js";

markerContract(markerCodec, [
  {
    name: "pin",
    samples: [{ text: "[pin]", value: true }],
    lookalikes: ["[Pin]", "[pinned]", "[pin #3]"],
  },
  {
    name: "replaces",
    samples: [
      { text: "[replaces #12]", value: [12] },
      { text: "[replaces #40 #4294967296]", value: [40, 4294967296] },
    ],
    lookalikes: ["[replaces]", "[replaces 12]", "[replaces #12 and #13]"],
  },
  {
    name: "until",
    samples: [{ text: "[until 2028-02-29]", value: "2028-02-29" }],
    lookalikes: ["[until 2027-02-29]", "[until 2027-03]", "[until March]"],
  },
  {
    name: "withdraws",
    samples: [{ text: "[withdraws #25 #26]", value: [25, 26] }],
    lookalikes: ["[withdraws]", "[withdraws $25]"],
  },
  {
    name: "restores",
    samples: [{ text: "[restores #25]", value: [25] }],
    lookalikes: ["[restores]", "[restores furniture]"],
  },
  {
    name: "from",
    samples: [{ text: "[from 2027-02-01]", value: "2027-02-01" }],
    lookalikes: ["[from Mum]", "[from 2027-02]"],
  },
  {
    name: "every",
    samples: [
      { text: "[every year]", value: "year" },
      { text: "[every 6 months]", value: "6 months" },
    ],
    lookalikes: ["[every]", "[every day]", "[every 0 weeks]"],
  },
  {
    name: "topic",
    samples: [{ text: "[topic work]", value: "work" }],
    lookalikes: ["[topic]", "[topic cars]", "[topic workshop]"],
  },
  {
    name: "past",
    samples: [{ text: "[past]", value: true }],
    lookalikes: ["[past due]", "[pasta]"],
  },
  { name: "notpast", samples: [{ text: "[notpast]", value: true }], lookalikes: ["[not past]"] },
  {
    name: "labels",
    samples: [{ text: "[labels #3 #7]", value: [3, 7] }],
    lookalikes: ["[labels]", "[labels printed]"],
  },
]);
