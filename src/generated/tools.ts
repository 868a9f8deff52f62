// Generated from schema/tools.ts by `npm run generate`. Do not edit.
import type { Tool } from "@modelcontextprotocol/server";
import type { ToolKey } from "../../schema/tools.js";

/** By the name that a client calls: the declaration's key, and what `tools/list` shows. */
export const registeredTools = new Map<string, { key: ToolKey; advertised: Tool }>([
  [
    "apocrypha_wake",
    {
      key: "wake",
      advertised: {
        name: "apocrypha_wake",
        title: "Read the standing context",
        description:
          "Call this first in every conversation, before answering: it returns the standing context from Apocrypha, {owner}'s private memory of housing, income, runway, circumstances and work pipeline, shared between assistants. Today's date, pinned facts, deadlines and all else that is current come first, then the record: old memories as summaries, recent ones in full. Follow each Next: line to the last page. While compressions are pending it refuses and gives you the task: do it with apocrypha_sleep, then wake again.",
        inputSchema: {
          type: "object",
          properties: {
            part: {
              type: "integer",
              minimum: 1,
              description: "Page number, from the Next: line. Omit at first.",
            },
            snapshot: {
              type: "integer",
              minimum: 1,
              description: "From the Next: line. Omit at first.",
            },
          },
          additionalProperties: false,
        },
        annotations: {
          readOnlyHint: true,
          destructiveHint: false,
          idempotentHint: true,
          openWorldHint: false,
        },
        _meta: { "anthropic/alwaysLoad": true },
      },
    },
  ],
  [
    "apocrypha_note",
    {
      key: "note",
      advertised: {
        name: "apocrypha_note",
        title: "Save memories",
        description:
          'Save lasting facts about {owner} that are worth remembering but that you judge you should not keep in your built-in memory: housing, income, financial runway, socioeconomic circumstances, the related work pipeline. {owner} chose to keep these on their own server. This is not a second general memory: a fact fit for built-in memory goes there and is not copied here. For more than one fact, make one call with "notes" and "batch": true. Write each as one line that stands alone a year from now: who or what, amounts with currency, real dates instead of "next week". Today\'s date is added. Nothing can be edited or deleted, so never save passwords, keys, card or ID numbers. When a fact changes or "that was wrong", name the old memory in replaces and restate the whole line, also the half that still holds: it keeps the old pin and topic, but not the dates unless the words are the same. Give each fact a topic. Set until on deadlines and on anything that ends. Pin only standing facts that every conversation needs (rent, runway, debts), not events; when one has ended, replace it with "pin": false. If the reply holds a compression task, do it.',
        inputSchema: {
          type: "object",
          properties: {
            text: {
              type: "string",
              description: "One fact: one line of at most 280 UTF-8 bytes.",
              maxLength: 280,
            },
            replaces: {
              type: "array",
              items: { type: "integer", minimum: 0 },
              maxItems: 90,
              description: "Ids of earlier memories that this one corrects or outdates.",
            },
            pin: {
              type: "boolean",
              description:
                "Show it verbatim in every wake (at most 32). false takes the pin off a replacement.",
            },
            until: {
              type: "string",
              description:
                'The last day that it holds, or its deadline: YYYY-MM-DD or YYYY-MM. "none" takes the date off a memory that you restate.',
            },
            from: {
              type: "string",
              description:
                "The day it happened or takes effect, if not today: YYYY-MM-DD or YYYY-MM. What it replaces stays current until then. Replacing a memory that has not begun cancels it.",
            },
            every: {
              type: "string",
              description:
                'With until, for a date that comes round again: week, month, quarter, year, or such as "6 months".',
            },
            topic: {
              type: "string",
              enum: ["housing", "money", "work", "health", "family", "legal", "none"],
              description: "The most private that applies: it decides who may read it.",
            },
            past: {
              type: "boolean",
              description:
                "true for something that happened and is over, such as an outcome, a payment made or a month's income. Leave it out while anything in it still holds or is owed.",
            },
            notes: {
              type: "array",
              items: {
                type: "object",
                properties: {
                  text: { type: "string", maxLength: 280 },
                  replaces: { type: "array", items: { type: "integer", minimum: 0 }, maxItems: 90 },
                  pin: { type: "boolean" },
                  until: { type: "string" },
                  from: { type: "string" },
                  every: { type: "string" },
                  topic: {
                    type: "string",
                    enum: ["housing", "money", "work", "health", "family", "legal", "none"],
                  },
                  past: { type: "boolean" },
                },
                required: ["text"],
                additionalProperties: false,
              },
              maxItems: 20,
              description: "Several facts, in place of text. All are saved, or none.",
            },
            batch: {
              type: "boolean",
              description: "Return all ready compression tasks, to answer in one call.",
            },
          },
          additionalProperties: false,
        },
        annotations: {
          readOnlyHint: false,
          destructiveHint: false,
          idempotentHint: false,
          openWorldHint: false,
        },
        _meta: { "anthropic/alwaysLoad": true },
      },
    },
  ],
  [
    "apocrypha_sleep",
    {
      key: "sleep",
      advertised: {
        name: "apocrypha_sleep",
        title: "Compress memories",
        description:
          "Do Apocrypha's pending compressions, which keep the standing context short. With no arguments it returns the next task: a block of memories to sum up in one line. Send that range with your summary and it returns the next task, until none is left. Keep what has lasting effect, drop what does not, invent nothing. When several are pending, send batch: true and answer with summaries, in the order given. The memories themselves are never changed.",
        inputSchema: {
          type: "object",
          properties: {
            range: { type: "string", description: 'The task\'s block, such as "16-31".' },
            summary: {
              type: "string",
              maxLength: 280,
              description: "One line of at most 280 UTF-8 bytes.",
            },
            batch: { type: "boolean", description: "Return as many tasks as fit a reply." },
            summaries: {
              type: "array",
              items: {
                type: "object",
                properties: {
                  range: { type: "string" },
                  summary: { type: "string", maxLength: 280 },
                },
                required: ["range", "summary"],
                additionalProperties: false,
              },
              maxItems: 1000,
              description: "Answers to a batch, in its order.",
            },
          },
          additionalProperties: false,
        },
        annotations: {
          readOnlyHint: false,
          destructiveHint: false,
          idempotentHint: true,
          openWorldHint: false,
        },
        _meta: { "anthropic/alwaysLoad": true },
      },
    },
  ],
  [
    "apocrypha_recall",
    {
      key: "recall",
      advertised: {
        name: "apocrypha_recall",
        title: "Find memories by pattern",
        description:
          'Find every memory in {owner}\'s Apocrypha that matches an exact word, number, id or date, with a case-insensitive JavaScript regular expression over lines of the form "#12 2026-03-04 text". Returns the newest matches and the total count. For a question in plain words use apocrypha_search instead.',
        inputSchema: {
          type: "object",
          properties: {
            pattern: {
              type: "string",
              minLength: 1,
              maxLength: 1000,
              description: 'Such as "rent|lease" or " 2026-03-".',
            },
          },
          required: ["pattern"],
          additionalProperties: false,
        },
        annotations: {
          readOnlyHint: true,
          destructiveHint: false,
          idempotentHint: true,
          openWorldHint: false,
        },
      },
    },
  ],
  [
    "apocrypha_forget",
    {
      key: "forget",
      advertised: {
        name: "apocrypha_forget",
        title: "Drop a wrong summary",
        description:
          "Drop a summary that misstates its memories, and the summaries built on it, so that apocrypha_sleep can write them again. It never removes a memory: to correct a fact, use apocrypha_note with replaces; to remove one, apocrypha_withdraw.",
        inputSchema: {
          type: "object",
          properties: {
            range: { type: "string", description: 'The summary\'s block, such as "16-31".' },
          },
          required: ["range"],
          additionalProperties: false,
        },
        annotations: {
          readOnlyHint: false,
          destructiveHint: true,
          idempotentHint: true,
          openWorldHint: false,
        },
      },
    },
  ],
  [
    "apocrypha_zoom",
    {
      key: "zoom",
      advertised: {
        name: "apocrypha_zoom",
        title: "Open a summary or a history",
        description:
          "Open a summary line from apocrypha_wake to see what happened in that period: its memories if it holds up to 16, otherwise its two halves, which you can open in turn. Given one id, it shows every version of that fact.",
        inputSchema: {
          type: "object",
          properties: {
            range: {
              type: "string",
              description: 'A block such as "16-31", or an id such as "177".',
            },
          },
          required: ["range"],
          additionalProperties: false,
        },
        annotations: {
          readOnlyHint: true,
          destructiveHint: false,
          idempotentHint: true,
          openWorldHint: false,
        },
      },
    },
  ],
  [
    "apocrypha_search",
    {
      key: "search",
      advertised: {
        name: "apocrypha_search",
        title: "Search memories",
        description:
          'Search all of {owner}\'s Apocrypha, best match first. Use it when the standing context lacks a detail, and before a note to find the memory that it replaces. It matches words, not meanings, so always send "also". A line ending in (replaced by #N) is out of date: trust #N.',
        inputSchema: {
          type: "object",
          properties: {
            query: {
              type: "string",
              minLength: 1,
              maxLength: 1000,
              description: "A question, keywords or #id.",
            },
            also: {
              type: "array",
              items: { type: "string", minLength: 1, maxLength: 1000 },
              maxItems: 5,
              description:
                '3 to 5 other wordings, as a note holding the answer would put it: synonyms, specific terms, and every other language the owner uses. For "how long will my money last": ["runway months","savings balance","저축 잔액"].',
            },
            limit: {
              type: "integer",
              minimum: 1,
              maximum: 50,
              description: "How many; 10 by default.",
            },
            since: { type: "string", description: "First date: YYYY-MM-DD, YYYY-MM or YYYY." },
            until: { type: "string", description: "Last date, inclusive." },
          },
          required: ["query"],
          additionalProperties: false,
        },
        annotations: {
          readOnlyHint: true,
          destructiveHint: false,
          idempotentHint: true,
          openWorldHint: false,
        },
      },
    },
  ],
  [
    "apocrypha_withdraw",
    {
      key: "withdraw",
      advertised: {
        name: "apocrypha_withdraw",
        title: "Withdraw memories",
        description:
          'Only when {owner} asks for it ("remove that", "do not keep that"): hide memories from every assistant from now on. Only they can bring one back. For a fact that was wrong or has changed, use apocrypha_note with replaces instead. If part of a withdrawn line should stay, note that part again.',
        inputSchema: {
          type: "object",
          properties: {
            ids: {
              type: "array",
              items: { type: "integer", minimum: 0 },
              maxItems: 200,
              description: "The memories, such as [25].",
            },
          },
          required: ["ids"],
          additionalProperties: false,
        },
        annotations: {
          readOnlyHint: false,
          destructiveHint: true,
          idempotentHint: true,
          openWorldHint: false,
        },
      },
    },
  ],
  [
    "apocrypha_list",
    {
      key: "list",
      advertised: {
        name: "apocrypha_list",
        title: "List what is true now",
        description:
          "List every current memory in {owner}'s Apocrypha word for word, by topic. Use it for an overview (all debts, all about work), when apocrypha_wake says that it left some out, or for what was true on an earlier day.",
        inputSchema: {
          type: "object",
          properties: {
            topic: {
              type: "string",
              enum: ["housing", "money", "work", "health", "family", "legal", "none"],
              description: "Only this topic.",
            },
            past: { type: "boolean", description: "Add what happened and is over." },
            on: { type: "string", description: "What was current on this day: YYYY-MM-DD." },
            since: { type: "string", description: "Only those dated this day or later." },
            part: {
              type: "integer",
              minimum: 1,
              description: "From the Next: line. Omit at first.",
            },
          },
          additionalProperties: false,
        },
        annotations: {
          readOnlyHint: true,
          destructiveHint: false,
          idempotentHint: true,
          openWorldHint: false,
        },
      },
    },
  ],
  [
    "apocrypha_label",
    {
      key: "label",
      advertised: {
        name: "apocrypha_label",
        title: "Label memories",
        description:
          "Give stored memories a topic, or mark them as past, without restating them. Both mean what they do in apocrypha_note. Make one call for each topic, and one for all that is past.",
        inputSchema: {
          type: "object",
          properties: {
            ids: {
              type: "array",
              items: { type: "integer", minimum: 0 },
              maxItems: 200,
              description: "The memories, such as [3, 7].",
            },
            topic: {
              type: "string",
              enum: ["housing", "money", "work", "health", "family", "legal", "none"],
              description: '"none" takes it off.',
            },
            past: { type: "boolean", description: "false takes it off." },
          },
          required: ["ids"],
          additionalProperties: false,
        },
        annotations: {
          readOnlyHint: false,
          destructiveHint: false,
          idempotentHint: true,
          openWorldHint: false,
        },
      },
    },
  ],
]);
