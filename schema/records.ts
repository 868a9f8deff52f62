import { z } from "zod";
import { type RecordDefinition, withMaxBytes } from "./define.js";
import { LIMITS } from "./limits.js";

const id = z.number().int().min(0).max(Number.MAX_SAFE_INTEGER);

function field(pattern: RegExp, maxBytes: number): z.ZodString {
  return withMaxBytes(z.string().regex(pattern), maxBytes);
}

/** Looser than what tools accept, since other programs write these files too. */
// oxlint-disable-next-line no-control-regex -- zero bytes are what a lost disk block reads as
const ONE_LINE = /^[^\r\n\x00]+$/;
const text = field(ONE_LINE, LIMITS.textBytes);
const checksum = field(/^[0-9a-f]{8}$/, 8);

export const records: RecordDefinition[] = [
  {
    name: "memory",
    description: "A line of LOG.txt. This is OptMem's format and never changes.",
    width: 320,
    layout: "#{id} {date} {text}",
    fields: z.object({ id, date: field(/^\d{4}-\d\d-\d\d$/, 10), text }),
    samples: [
      {
        line: "#12 2026-03-04 Rent is 850,000 KRW.",
        value: { id: 12, date: "2026-03-04", text: "Rent is 850,000 KRW." },
      },
      {
        line: "#4294967296 2026-12-31 월세 92만원 🎉",
        value: { id: 4294967296, date: "2026-12-31", text: "월세 92만원 🎉" },
      },
    ],
  },

  {
    name: "summary",
    description: "A line of TREE/<size>. This is OptMem's format and never changes.",
    width: 288,
    layout: "{text}",
    fields: z.object({ text }),
    samples: [
      { line: "Moved to Mangwon; rent rose.", value: { text: "Moved to Mangwon; rent rose." } },
    ],
  },

  {
    name: "seal",
    description: "A line of SEALS.txt: a memory's CRC-32, when it was sealed and who wrote it.",
    width: 128,
    layout: "v1 #{id} {checksum} {time} {writer}",
    fields: z.object({
      id,
      checksum,
      time: field(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/, 20),
      writer: field(ONE_LINE, LIMITS.writerBytes),
    }),
    samples: [
      {
        line: "v1 #12 0badf00d 2026-03-04T09:30:00Z Claude Code",
        value: {
          id: 12,
          checksum: "0badf00d",
          time: "2026-03-04T09:30:00Z",
          writer: "Claude Code",
        },
      },
    ],
  },

  {
    name: "bookkeepingCopy",
    description:
      "A line of BOOKKEEPING.txt: the id, CRC-32 and markers of a record that withdraws or labels.",
    width: 320,
    layout: "v1 #{id} {checksum} {text}",
    fields: z.object({ id, checksum, text }),
    samples: [
      {
        line: "v1 #40 0badf00d [withdraws #25]",
        value: { id: 40, checksum: "0badf00d", text: "[withdraws #25]" },
      },
    ],
  },

  {
    name: "keptSummary",
    description: "A line of KEPT/<size>: a summary that forget set aside, and its sources' hash.",
    width: 320,
    layout: "v1 {sources} {text}",
    fields: z.object({ sources: field(/^[0-9a-f]{24}$/, 24), text }),
    samples: [
      {
        line: "v1 0123456789abcdef01234567 Rent rose.",
        value: { sources: "0123456789abcdef01234567", text: "Rent rose." },
      },
    ],
  },

  {
    name: "summarySeal",
    description:
      "A line of TREE_SEALS/<size>: a block's first id, its summary's CRC-32, whether we wrote it, and a CRC-32 of the ids that were then withdrawn.",
    width: 48,
    layout: "v1 #{start} {checksum} {origin} {withdrawn}",
    fields: z.object({
      start: id,
      checksum,
      origin: field(/^(?:own|seen)$/, 4),
      withdrawn: checksum,
    }),
    samples: [
      {
        line: "v1 #16 0badf00d own 00000000",
        value: { start: 16, checksum: "0badf00d", origin: "own", withdrawn: "00000000" },
      },
    ],
  },
];
