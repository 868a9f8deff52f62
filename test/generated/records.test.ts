// Generated from schema/records.ts by `npm run generate`. Do not edit.
import {
  memoryCodec,
  summaryCodec,
  sealCodec,
  bookkeepingCopyCodec,
  keptSummaryCodec,
  summarySealCodec,
} from "../../src/generated/records.js";
import { recordContract } from "../support/record-contract.js";

recordContract(memoryCodec, {
  name: "memory",
  width: 320,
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
});

recordContract(summaryCodec, {
  name: "summary",
  width: 288,
  samples: [
    { line: "Moved to Mangwon; rent rose.", value: { text: "Moved to Mangwon; rent rose." } },
  ],
});

recordContract(sealCodec, {
  name: "seal",
  width: 128,
  samples: [
    {
      line: "v1 #12 0badf00d 2026-03-04T09:30:00Z Claude Code",
      value: { id: 12, checksum: "0badf00d", time: "2026-03-04T09:30:00Z", writer: "Claude Code" },
    },
  ],
});

recordContract(bookkeepingCopyCodec, {
  name: "bookkeepingCopy",
  width: 320,
  samples: [
    {
      line: "v1 #40 0badf00d [withdraws #25]",
      value: { id: 40, checksum: "0badf00d", text: "[withdraws #25]" },
    },
  ],
});

recordContract(keptSummaryCodec, {
  name: "keptSummary",
  width: 320,
  samples: [
    {
      line: "v1 0123456789abcdef01234567 Rent rose.",
      value: { sources: "0123456789abcdef01234567", text: "Rent rose." },
    },
  ],
});

recordContract(summarySealCodec, {
  name: "summarySeal",
  width: 48,
  samples: [
    {
      line: "v1 #16 0badf00d own 00000000",
      value: { start: 16, checksum: "0badf00d", origin: "own", withdrawn: "00000000" },
    },
  ],
});
