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
]);
