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
        given: { part: "0", snapshot: "" },
        replies: ["130 memories", "part 1 of 1"],
      },
      {
        name: "bad example 1",
        given: { part: -1 },
        cause: '"part" must be a whole number from 1 up',
      },
      {
        name: "bad example 2",
        given: { snapshot: 1.5 },
        cause: '"snapshot" must be a whole number',
      },
      { name: "bad example 3", given: { snapshot: 131 }, cause: '"snapshot" is past the end' },
    ],
    boundaries: [
      { name: "an unknown argument", given: { colour: "red" }, cause: 'Unknown argument "colour"' },
      { name: "part null", given: { part: null } },
      { name: "part of the wrong type", given: { part: { wrong: 1 } }, cause: '"part" must be' },
      { name: "part at its minimum", given: { part: 1 } },
      { name: "part 0, for unset", given: { part: 0 } },
      { name: "part negative", given: { part: -1 }, cause: '"part" must be a whole number' },
      { name: "snapshot null", given: { snapshot: null } },
      {
        name: "snapshot of the wrong type",
        given: { snapshot: { wrong: 1 } },
        cause: '"snapshot" must be',
      },
      { name: "snapshot at its minimum", given: { snapshot: 1 } },
      { name: "snapshot 0, for unset", given: { snapshot: 0 } },
      {
        name: "snapshot negative",
        given: { snapshot: -1 },
        cause: '"snapshot" must be a whole number',
      },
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
        given: {
          text: "Car insurance.",
          from: "2099-01",
          until: "2099-03-14",
          every: "Yearly",
          topic: "money",
        },
        replies: ["Saved as #130, from 2099-01-01, until 2099-03-14, every year, topic money."],
      },
      {
        name: "good example 5",
        given: { text: "Savings cover 4 months.", replaces: "[4, 5]" },
        replies: ["#130."],
      },
      {
        name: "good example 6",
        given: { notes: [{ text: "Moved.", until: null }, { text: "Sold the car." }], batch: true },
        replies: ["Saved as #130 #131.", '"range":"130-131"', "Sold the car.", '"128-131"'],
      },
      { name: "bad example 1", given: {}, cause: '"text" is required' },
      { name: "bad example 2", given: { text: " \n " }, cause: '"text" is empty' },
      { name: "bad example 3", given: { text: "bell\u0007" }, cause: "holds U+0007" },
      {
        name: "bad example 4",
        given: { text: "Rent rose.", replaces: [-1] },
        cause: '"replaces.0" must be a whole number',
      },
      {
        name: "bad example 5",
        given: { text: "Rent rose.", until: "2027-02-29" },
        cause: '"until" must be a real date',
      },
      {
        name: "bad example 6",
        given: { text: "Rent rose.", from: "February" },
        cause: '"from" must be a real date, written YYYY-MM-DD',
      },
      {
        name: "bad example 7",
        given: { text: "Rent is due.", every: "month" },
        cause: '"every" needs "until"',
      },
      {
        name: "bad example 8",
        given: { text: "Gym.", until: "2027-01", every: "day" },
        cause: '"every" must be week, month',
      },
      {
        name: "bad example 9",
        given: { text: "Gig.", from: "2027-02", until: "2027-01" },
        cause: 'is after "until"',
      },
      {
        name: "bad example 10",
        given: { text: "[until 2027-01] Gig." },
        cause: "like [until 2028-02-29]",
      },
      {
        name: "bad example 11",
        given: { notes: [{ text: "Rent rose." }, { txt: "Moved." }] },
        cause: 'Item 2 of "notes"',
      },
    ],
    boundaries: [
      {
        name: "an unknown argument",
        given: { text: "Rent is 920,000 KRW a month from July 2026.", colour: "red" },
        cause: 'Unknown argument "colour"',
      },
      { name: "text of the wrong type", given: { text: { wrong: 1 } }, cause: '"text" must be' },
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
        cause: '"text" is 281 bytes',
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
        cause: '"text" is 281 bytes',
      },
      {
        name: "replaces null",
        given: { text: "Rent is 920,000 KRW a month from July 2026.", replaces: null },
      },
      {
        name: "replaces of the wrong type",
        given: { text: "Rent is 920,000 KRW a month from July 2026.", replaces: { wrong: 1 } },
        cause: '"replaces.0" must be',
      },
      {
        name: "pin null",
        given: { text: "Rent is 920,000 KRW a month from July 2026.", pin: null },
      },
      {
        name: "pin of the wrong type",
        given: { text: "Rent is 920,000 KRW a month from July 2026.", pin: { wrong: 1 } },
        cause: '"pin" must be',
      },
      {
        name: "until null",
        given: { text: "Rent is 920,000 KRW a month from July 2026.", until: null },
      },
      {
        name: "until of the wrong type",
        given: { text: "Rent is 920,000 KRW a month from July 2026.", until: { wrong: 1 } },
        cause: '"until" must be',
      },
      {
        name: "from null",
        given: { text: "Rent is 920,000 KRW a month from July 2026.", from: null },
      },
      {
        name: "from of the wrong type",
        given: { text: "Rent is 920,000 KRW a month from July 2026.", from: { wrong: 1 } },
        cause: '"from" must be',
      },
      {
        name: "every null",
        given: { text: "Rent is 920,000 KRW a month from July 2026.", every: null },
      },
      {
        name: "every of the wrong type",
        given: { text: "Rent is 920,000 KRW a month from July 2026.", every: { wrong: 1 } },
        cause: '"every" must be',
      },
      {
        name: "topic null",
        given: { text: "Rent is 920,000 KRW a month from July 2026.", topic: null },
      },
      {
        name: "topic of the wrong type",
        given: { text: "Rent is 920,000 KRW a month from July 2026.", topic: { wrong: 1 } },
        cause: '"topic" must be',
      },
      {
        name: "past null",
        given: { text: "Rent is 920,000 KRW a month from July 2026.", past: null },
      },
      {
        name: "past of the wrong type",
        given: { text: "Rent is 920,000 KRW a month from July 2026.", past: { wrong: 1 } },
        cause: '"past" must be',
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
        cause: '"batch" must be',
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
      {
        name: "bad example 1",
        given: { range: "3-4", summary: "Not aligned." },
        cause: 'the nearest is "2-3"',
      },
      {
        name: "bad example 2",
        given: { range: "0-1" },
        cause: 'send "range" and "summary" together',
      },
    ],
    boundaries: [
      {
        name: "an unknown argument",
        given: { range: "16-31", summary: "Day rate is 450,000 KRW.", colour: "red" },
        cause: 'Unknown argument "colour"',
      },
      {
        name: "range of the wrong type",
        given: { range: { wrong: 1 }, summary: "Day rate is 450,000 KRW." },
        cause: '"range" must be',
      },
      {
        name: "summary of the wrong type",
        given: { range: "16-31", summary: { wrong: 1 } },
        cause: '"summary" must be',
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
        cause: '"summary" is 281 bytes',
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
        cause: '"summary" is 281 bytes',
      },
      {
        name: "batch null",
        given: { range: "16-31", summary: "Day rate is 450,000 KRW.", batch: null },
      },
      {
        name: "batch of the wrong type",
        given: { range: "16-31", summary: "Day rate is 450,000 KRW.", batch: { wrong: 1 } },
        cause: '"batch" must be',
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
      { name: "bad example 1", given: { pattern: "" }, cause: '"pattern" is required' },
      {
        name: "bad example 2",
        given: { pattern: "(rent" },
        cause: "is not a JavaScript regular expression",
      },
    ],
    boundaries: [
      {
        name: "an unknown argument",
        given: { pattern: "rent|lease", colour: "red" },
        cause: 'Unknown argument "colour"',
      },
      { name: "pattern missing", given: {}, cause: '"pattern" is required' },
      {
        name: "pattern of the wrong type",
        given: { pattern: { wrong: 1 } },
        cause: '"pattern" must be',
      },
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
        cause: '"pattern" must be at most 1000',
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
      { name: "bad example 1", given: { range: "7" }, cause: '"range" must be a block' },
    ],
    boundaries: [
      {
        name: "an unknown argument",
        given: { range: "16-31", colour: "red" },
        cause: 'Unknown argument "colour"',
      },
      { name: "range missing", given: {}, cause: '"range" is required' },
      { name: "range of the wrong type", given: { range: { wrong: 1 } }, cause: '"range" must be' },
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
      {
        name: "good example 3",
        given: { range: "#77" },
        replies: ["The history of #77: 1 version", "\n#77 "],
      },
      { name: "bad example 1", given: { range: "0-2" }, cause: 'the nearest is "0-3"' },
      { name: "bad example 2", given: { range: "130" }, cause: "the log holds 130 memories" },
    ],
    boundaries: [
      {
        name: "an unknown argument",
        given: { range: "0-63", colour: "red" },
        cause: 'Unknown argument "colour"',
      },
      { name: "range missing", given: {}, cause: '"range" is required' },
      { name: "range of the wrong type", given: { range: { wrong: 1 } }, cause: '"range" must be' },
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
      {
        name: "bad example 1",
        given: { query: "rent", since: "2026-02-30" },
        cause: '"since" must be a real date',
      },
    ],
    boundaries: [
      {
        name: "an unknown argument",
        given: { query: "How much is the rent?", also: ["lease", "월세"], colour: "red" },
        cause: 'Unknown argument "colour"',
      },
      { name: "query missing", given: { also: ["lease", "월세"] }, cause: '"query" is required' },
      {
        name: "query of the wrong type",
        given: { query: { wrong: 1 }, also: ["lease", "월세"] },
        cause: '"query" must be',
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
        cause: '"query" must be at most 1000',
      },
      {
        name: "also of the wrong type",
        given: { query: "How much is the rent?", also: { wrong: 1 } },
        cause: '"also.0" must be',
      },
      {
        name: "limit null",
        given: { query: "How much is the rent?", also: ["lease", "월세"], limit: null },
      },
      {
        name: "limit of the wrong type",
        given: { query: "How much is the rent?", also: ["lease", "월세"], limit: { wrong: 1 } },
        cause: '"limit" must be',
      },
      {
        name: "limit at its minimum",
        given: { query: "How much is the rent?", also: ["lease", "월세"], limit: 1 },
      },
      {
        name: "limit 0, for unset",
        given: { query: "How much is the rent?", also: ["lease", "월세"], limit: 0 },
      },
      {
        name: "limit negative",
        given: { query: "How much is the rent?", also: ["lease", "월세"], limit: -1 },
        cause: '"limit" must be a whole number',
      },
      {
        name: "limit at its maximum",
        given: { query: "How much is the rent?", also: ["lease", "월세"], limit: 50 },
      },
      {
        name: "limit past its maximum",
        given: { query: "How much is the rent?", also: ["lease", "월세"], limit: 51 },
        cause: '"limit" must be a whole number',
      },
      {
        name: "since null",
        given: { query: "How much is the rent?", also: ["lease", "월세"], since: null },
      },
      {
        name: "since of the wrong type",
        given: { query: "How much is the rent?", also: ["lease", "월세"], since: { wrong: 1 } },
        cause: '"since" must be',
      },
      {
        name: "until null",
        given: { query: "How much is the rent?", also: ["lease", "월세"], until: null },
      },
      {
        name: "until of the wrong type",
        given: { query: "How much is the rent?", also: ["lease", "월세"], until: { wrong: 1 } },
        cause: '"until" must be',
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
      { name: "bad example 1", given: { ids: [] }, cause: '"ids" is empty' },
      { name: "bad example 2", given: { ids: [130] }, cause: "the log holds 130 memories" },
    ],
    boundaries: [
      {
        name: "an unknown argument",
        given: { ids: [25], colour: "red" },
        cause: 'Unknown argument "colour"',
      },
      { name: "ids missing", given: {}, cause: '"ids" is required' },
      { name: "ids of the wrong type", given: { ids: { wrong: 1 } }, cause: '"ids.0" must be' },
    ],
  },
  apocrypha_list: {
    examples: [
      {
        name: "good example 1",
        given: {},
        replies: ["130 current memories", "\nNo topic:\n#0 ", "\n#129 ", "last page"],
      },
      {
        name: "good example 2",
        given: { topic: "Money", past: "true", part: 0 },
        replies: ["0 current memories"],
      },
      {
        name: "good example 3",
        given: { on: "2020-01-01" },
        replies: ["0 current memories on 2020-01-01"],
      },
      {
        name: "bad example 1",
        given: { topic: "cars" },
        cause: '"topic" must be one of housing, money',
      },
      { name: "bad example 2", given: { on: "2026-02-30" }, cause: '"on" must be a real date' },
      { name: "bad example 3", given: { part: 2 }, cause: "the last is 1" },
    ],
    boundaries: [
      { name: "an unknown argument", given: { colour: "red" }, cause: 'Unknown argument "colour"' },
      { name: "topic null", given: { topic: null } },
      { name: "topic of the wrong type", given: { topic: { wrong: 1 } }, cause: '"topic" must be' },
      { name: "past null", given: { past: null } },
      { name: "past of the wrong type", given: { past: { wrong: 1 } }, cause: '"past" must be' },
      { name: "on null", given: { on: null } },
      { name: "on of the wrong type", given: { on: { wrong: 1 } }, cause: '"on" must be' },
      { name: "since null", given: { since: null } },
      { name: "since of the wrong type", given: { since: { wrong: 1 } }, cause: '"since" must be' },
      { name: "part null", given: { part: null } },
      { name: "part of the wrong type", given: { part: { wrong: 1 } }, cause: '"part" must be' },
      { name: "part at its minimum", given: { part: 1 } },
      { name: "part 0, for unset", given: { part: 0 } },
      { name: "part negative", given: { part: -1 }, cause: '"part" must be a whole number' },
    ],
  },
  apocrypha_label: {
    examples: [
      {
        name: "good example 1",
        given: { ids: [3, 7], topic: "work", past: true },
        replies: ["2 memories: topic work, past."],
      },
      {
        name: "good example 2",
        given: { ids: "#3", topic: "none" },
        replies: ["0 memories", "1 had that already"],
      },
      { name: "bad example 1", given: { ids: [3] }, cause: 'send "topic", "past" or both' },
      {
        name: "bad example 2",
        given: { ids: [130], past: true },
        cause: "the log holds 130 memories",
      },
    ],
    boundaries: [
      {
        name: "an unknown argument",
        given: { ids: [3, 7], topic: "work", past: true, colour: "red" },
        cause: 'Unknown argument "colour"',
      },
      { name: "ids missing", given: { topic: "work", past: true }, cause: '"ids" is required' },
      {
        name: "ids of the wrong type",
        given: { ids: { wrong: 1 }, topic: "work", past: true },
        cause: '"ids.0" must be',
      },
      {
        name: "topic of the wrong type",
        given: { ids: [3, 7], topic: { wrong: 1 }, past: true },
        cause: '"topic" must be',
      },
      {
        name: "past of the wrong type",
        given: { ids: [3, 7], topic: "work", past: { wrong: 1 } },
        cause: '"past" must be',
      },
    ],
  },
});
