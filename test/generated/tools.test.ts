// Generated from schema/tools.ts by `npm run generate`. Do not edit.
import { toolContracts } from "../support/tool-contracts.js";

toolContracts({
  apocrypha_wake: {
    examples: [
      {
        name: "good example 1",
        given: {},
        replies: ["130 memories", "\nToday is ", "\n#0-3 ", "\n#129 ", "last page"],
      },
      {
        name: "good example 2",
        given: { part: 1, snapshot: 128 },
        replies: ["128 memories", "leaves newer memories out"],
      },
      {
        name: "good example 3",
        given: { part: "1", snapshot: "" },
        replies: ["130 memories", "part 1 of 1"],
      },
      { name: "bad example 1", given: { part: 0 }, refusal: "" },
      { name: "bad example 2", given: { snapshot: 1.5 }, refusal: "" },
    ],
    boundaries: [
      { name: "an unknown argument", given: { colour: "red" }, refusal: "colour" },
      { name: "part null", given: { part: null } },
      { name: "part of the wrong type", given: { part: { wrong: 1 } }, refusal: "part" },
      { name: "part at its minimum", given: { part: 1 } },
      { name: "part below its minimum", given: { part: 0 }, refusal: "part" },
      { name: "snapshot null", given: { snapshot: null } },
      {
        name: "snapshot of the wrong type",
        given: { snapshot: { wrong: 1 } },
        refusal: "snapshot",
      },
      { name: "snapshot at its minimum", given: { snapshot: 0 } },
      { name: "snapshot below its minimum", given: { snapshot: -1 }, refusal: "snapshot" },
    ],
  },
  apocrypha_note: {
    examples: [
      {
        name: "good example 1",
        given: { text: "Rent is 920,000 KRW a month from July 2026." },
        replies: ["Saved as #130."],
      },
      {
        name: "good example 2",
        given: { text: "Runway is 4 months.", replaces: [5], pin: true, until: "2099-02" },
        replies: ["Saved as #130, pinned, until 2099-02-28."],
      },
      {
        name: "good example 3",
        given: { text: "Savings are 9,000,000 KRW.", replaces: "#4", pin: "false" },
        replies: ["Saved as #130."],
      },
      {
        name: "good example 4",
        given: { text: "Savings cover 4 months.", replaces: "[4, 5]" },
        replies: ["#130."],
      },
      {
        name: "good example 5",
        given: { notes: [{ text: "Moved.", until: null }, { text: "Sold the car." }], batch: true },
        replies: ["Saved as #130 #131.", '"range":"130-131"', "Sold the car.", '"128-131"'],
      },
      { name: "bad example 1", given: {}, refusal: "" },
      { name: "bad example 2", given: { text: " \n " }, refusal: "" },
      { name: "bad example 3", given: { text: "bell\u0007" }, refusal: "" },
      { name: "bad example 4", given: { text: "Rent rose.", replaces: [-1] }, refusal: "" },
      { name: "bad example 5", given: { text: "Rent rose.", until: "2027-02-29" }, refusal: "" },
      {
        name: "bad example 6",
        given: { notes: [{ text: "Rent rose." }, { txt: "Moved." }] },
        refusal: "",
      },
    ],
    boundaries: [
      {
        name: "an unknown argument",
        given: { text: "Rent is 920,000 KRW a month from July 2026.", colour: "red" },
        refusal: "colour",
      },
      { name: "text of the wrong type", given: { text: { wrong: 1 } }, refusal: "text" },
      {
        name: "text at its limit, ASCII",
        given: {
          text: "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa",
        },
      },
      {
        name: "text past its limit, ASCII",
        given: {
          text: "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa",
        },
        refusal: "text",
      },
      {
        name: "text at its limit, multibyte",
        given: {
          text: "한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한a",
        },
      },
      {
        name: "text past its limit, multibyte",
        given: {
          text: "한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한aa",
        },
        refusal: "text",
      },
      {
        name: "replaces null",
        given: { text: "Rent is 920,000 KRW a month from July 2026.", replaces: null },
      },
      {
        name: "replaces of the wrong type",
        given: { text: "Rent is 920,000 KRW a month from July 2026.", replaces: { wrong: 1 } },
        refusal: "replaces",
      },
      {
        name: "pin null",
        given: { text: "Rent is 920,000 KRW a month from July 2026.", pin: null },
      },
      {
        name: "pin of the wrong type",
        given: { text: "Rent is 920,000 KRW a month from July 2026.", pin: { wrong: 1 } },
        refusal: "pin",
      },
      {
        name: "until null",
        given: { text: "Rent is 920,000 KRW a month from July 2026.", until: null },
      },
      {
        name: "until of the wrong type",
        given: { text: "Rent is 920,000 KRW a month from July 2026.", until: { wrong: 1 } },
        refusal: "until",
      },
      {
        name: "notes null",
        given: { text: "Rent is 920,000 KRW a month from July 2026.", notes: null },
      },
      {
        name: "batch null",
        given: { text: "Rent is 920,000 KRW a month from July 2026.", batch: null },
      },
      {
        name: "batch of the wrong type",
        given: { text: "Rent is 920,000 KRW a month from July 2026.", batch: { wrong: 1 } },
        refusal: "batch",
      },
    ],
  },
  apocrypha_sleep: {
    examples: [
      {
        name: "good example 1",
        given: { range: "16-31", summary: "Day rate is 450,000 KRW." },
        replies: ["1 block was already settled"],
      },
      { name: "good example 2", given: {}, replies: ["No compression is pending."] },
      { name: "good example 3", given: { batch: true }, replies: ["No compression is pending."] },
      {
        name: "good example 4",
        given: { summaries: [{ range: "#0 – 1", summary: "Rents a studio in Seoul." }] },
        replies: ["1 block was already settled"],
      },
      { name: "bad example 1", given: { range: "3-4", summary: "Not aligned." }, refusal: "" },
    ],
    boundaries: [
      {
        name: "an unknown argument",
        given: { range: "16-31", summary: "Day rate is 450,000 KRW.", colour: "red" },
        refusal: "colour",
      },
      {
        name: "range of the wrong type",
        given: { range: { wrong: 1 }, summary: "Day rate is 450,000 KRW." },
        refusal: "range",
      },
      {
        name: "summary of the wrong type",
        given: { range: "16-31", summary: { wrong: 1 } },
        refusal: "summary",
      },
      {
        name: "summary at its limit, ASCII",
        given: {
          range: "16-31",
          summary:
            "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa",
        },
      },
      {
        name: "summary past its limit, ASCII",
        given: {
          range: "16-31",
          summary:
            "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa",
        },
        refusal: "summary",
      },
      {
        name: "summary at its limit, multibyte",
        given: {
          range: "16-31",
          summary:
            "한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한a",
        },
      },
      {
        name: "summary past its limit, multibyte",
        given: {
          range: "16-31",
          summary:
            "한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한한aa",
        },
        refusal: "summary",
      },
      {
        name: "batch null",
        given: { range: "16-31", summary: "Day rate is 450,000 KRW.", batch: null },
      },
      {
        name: "batch of the wrong type",
        given: { range: "16-31", summary: "Day rate is 450,000 KRW.", batch: { wrong: 1 } },
        refusal: "batch",
      },
      {
        name: "summaries null",
        given: { range: "16-31", summary: "Day rate is 450,000 KRW.", summaries: null },
      },
    ],
  },
  apocrypha_recall: {
    examples: [
      {
        name: "good example 1",
        given: { pattern: "rent|lease" },
        replies: ["matches, oldest first.", "\n#"],
      },
      {
        name: "good example 2",
        given: { pattern: "(?i)^\\#12 " },
        replies: ["1 match,", "\n#12 "],
      },
      { name: "bad example 1", given: { pattern: "" }, refusal: "" },
    ],
    boundaries: [
      {
        name: "an unknown argument",
        given: { pattern: "rent|lease", colour: "red" },
        refusal: "colour",
      },
      { name: "pattern missing", given: {}, refusal: "pattern" },
      { name: "pattern of the wrong type", given: { pattern: { wrong: 1 } }, refusal: "pattern" },
      {
        name: "pattern at its limit, ASCII",
        given: {
          pattern:
            "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa",
        },
      },
      {
        name: "pattern past its limit, ASCII",
        given: {
          pattern:
            "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa",
        },
        refusal: "pattern",
      },
    ],
  },
  apocrypha_forget: {
    examples: [
      {
        name: "good example 1",
        given: { range: "16-31" },
        replies: ["Forgot the summary of 16-31", "4 compressions"],
      },
      {
        name: "good example 2",
        given: { range: "#16 - 31" },
        replies: ["Forgot", "\n  #16 ", '{"range":"16-31"'],
      },
      { name: "bad example 1", given: { range: "7" }, refusal: "" },
    ],
    boundaries: [
      { name: "an unknown argument", given: { range: "16-31", colour: "red" }, refusal: "colour" },
      { name: "range missing", given: {}, refusal: "range" },
      { name: "range of the wrong type", given: { range: { wrong: 1 } }, refusal: "range" },
    ],
  },
  apocrypha_zoom: {
    examples: [
      {
        name: "good example 1",
        given: { range: "0-63" },
        replies: ["The halves", "\n#0-31 ", "\n#32-63 "],
      },
      {
        name: "good example 2",
        given: { range: "16–31" },
        replies: ["The memories", "\n#16 ", "\n#31 "],
      },
      { name: "bad example 1", given: { range: "0-2" }, refusal: "" },
    ],
    boundaries: [
      { name: "an unknown argument", given: { range: "0-63", colour: "red" }, refusal: "colour" },
      { name: "range missing", given: {}, refusal: "range" },
      { name: "range of the wrong type", given: { range: { wrong: 1 } }, refusal: "range" },
    ],
  },
  apocrypha_search: {
    examples: [
      {
        name: "good example 1",
        given: { query: "How much is the rent?", also: ["lease", "월세"] },
        replies: ["best first.", "850,000"],
      },
      { name: "good example 2", given: { query: 850000 }, replies: ["best first.", "850,000"] },
      {
        name: "good example 3",
        given: { query: "invoice", limit: "3", since: "2026-02", until: "2026-03-15" },
        replies: ["3 matches", " 2026-0", "nvoice"],
      },
      { name: "bad example 1", given: { query: "rent", since: "2026-02-30" }, refusal: "" },
    ],
    boundaries: [
      {
        name: "an unknown argument",
        given: { query: "How much is the rent?", also: ["lease", "월세"], colour: "red" },
        refusal: "colour",
      },
      { name: "query missing", given: { also: ["lease", "월세"] }, refusal: "query" },
      {
        name: "query of the wrong type",
        given: { query: { wrong: 1 }, also: ["lease", "월세"] },
        refusal: "query",
      },
      {
        name: "query at its limit, ASCII",
        given: {
          query:
            "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa",
          also: ["lease", "월세"],
        },
      },
      {
        name: "query past its limit, ASCII",
        given: {
          query:
            "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa",
          also: ["lease", "월세"],
        },
        refusal: "query",
      },
      {
        name: "also of the wrong type",
        given: { query: "How much is the rent?", also: { wrong: 1 } },
        refusal: "also",
      },
      {
        name: "limit null",
        given: { query: "How much is the rent?", also: ["lease", "월세"], limit: null },
      },
      {
        name: "limit of the wrong type",
        given: { query: "How much is the rent?", also: ["lease", "월세"], limit: { wrong: 1 } },
        refusal: "limit",
      },
      {
        name: "limit at its minimum",
        given: { query: "How much is the rent?", also: ["lease", "월세"], limit: 1 },
      },
      {
        name: "limit below its minimum",
        given: { query: "How much is the rent?", also: ["lease", "월세"], limit: 0 },
        refusal: "limit",
      },
      {
        name: "limit at its maximum",
        given: { query: "How much is the rent?", also: ["lease", "월세"], limit: 50 },
      },
      {
        name: "limit past its maximum",
        given: { query: "How much is the rent?", also: ["lease", "월세"], limit: 51 },
        refusal: "limit",
      },
      {
        name: "since null",
        given: { query: "How much is the rent?", also: ["lease", "월세"], since: null },
      },
      {
        name: "since of the wrong type",
        given: { query: "How much is the rent?", also: ["lease", "월세"], since: { wrong: 1 } },
        refusal: "since",
      },
      {
        name: "until null",
        given: { query: "How much is the rent?", also: ["lease", "월세"], until: null },
      },
      {
        name: "until of the wrong type",
        given: { query: "How much is the rent?", also: ["lease", "월세"], until: { wrong: 1 } },
        refusal: "until",
      },
    ],
  },
  apocrypha_withdraw: {
    examples: [
      {
        name: "good example 1",
        given: { ids: [25] },
        replies: ["Withdrew #25.", "disk", "  #25 ", "(withdrawn)"],
      },
      { name: "good example 2", given: { ids: "#25, #128" }, replies: ["Withdrew #25 #128."] },
      { name: "bad example 1", given: { ids: [] }, refusal: "" },
      { name: "bad example 2", given: { ids: [130] }, refusal: "" },
    ],
    boundaries: [
      { name: "an unknown argument", given: { ids: [25], colour: "red" }, refusal: "colour" },
      { name: "ids missing", given: {}, refusal: "ids" },
      { name: "ids of the wrong type", given: { ids: { wrong: 1 } }, refusal: "ids" },
    ],
  },
});
