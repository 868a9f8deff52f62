import { z } from "zod";
import { BACKUP_LIMITS } from "./backup.js";
import type { SettingDefinition } from "./define.js";
import { SERVER } from "./installation.js";
import { LIMITS } from "./limits.js";
import { normalise } from "./text.js";
import { wholeNumber } from "./values.js";

export const LOOPBACK = "127.0.0.1";
export const DEFAULT_OWNER = "the owner";
const PLACEHOLDER = "replace-me";

export const portNumber = wholeNumber(0, 65_535);
const printable = z.string().regex(/^[!-~]+$/);

const secret = z
  .string()
  .min(LIMITS.secretCharacters)
  .refine((value) => !value.startsWith(PLACEHOLDER));
const SECRET_RULE = `a random value of ${LIMITS.secretCharacters} or more characters, not the example's placeholder; make one with: openssl rand -hex 32`;

/** Takes a bare host or a pasted URL, and gives the host with its port, if any. */
const host = z
  .string()
  .transform((value) => (value.includes("://") ? value : `https://${value}`))
  .refine((value) => /^https?:/i.test(value) && URL.canParse(value))
  .transform((value) => new URL(value).host)
  .refine((value) => /^[a-z\d.:[\]-]+$/.test(value) && !value.startsWith(PLACEHOLDER));

const webUrl = z
  .string()
  .url()
  .regex(/^https?:/i);

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}

const anyText = { schema: z.string().optional(), mustBe: "a text" };
const forMirror = { ...anyText, fallback: "no mirror" };

function googleUrl(what: string, url: string): SettingDefinition<string> {
  return {
    description: `${what}, for tests.`,
    schema: webUrl.default(url),
    mustBe: `a whole URL, such as ${url}`,
    inEnvFile: "absent",
  };
}

function count(description: string, least: number, usual: number): SettingDefinition<number> {
  return {
    description,
    schema: wholeNumber(least).default(usual),
    mustBe: `a whole number from ${least} up, such as ${usual}`,
  };
}

export const settings = {
  MEMORY_DIR: {
    description:
      "The folder that holds the memory. It must exist, so that a typo cannot open a second, empty memory. `--memory-dir` does the same.",
    fallback: "the platform's user data folder, created",
    schema: z.string().optional(),
    mustBe: "a folder that exists; check the spelling, or create it to start a new memory",
    example: SERVER.memoryDir,
    inEnvFile: "set",
  },
  APOCRYPHA_ENV_FILE: {
    description: "The file from which a server's `apocrypha` command reads these settings.",
    fallback: SERVER.envFile,
    ...anyText,
    inEnvFile: "absent",
  },
  MCP_BEARER_TOKEN: {
    description: "The static token, for clients that send an Authorization header.",
    fallback: "generated once",
    schema: printable.pipe(secret).optional(),
    mustBe: `printable ASCII without spaces: ${SECRET_RULE}`,
    example: `${PLACEHOLDER}-with-a-random-token`,
    inEnvFile: "set",
  },
  OAUTH_ACCESS_KEY: {
    description:
      "What you type to approve a client or open your page. It must differ from the token.",
    fallback: "generated once",
    schema: secret.optional(),
    mustBe: SECRET_RULE,
    example: `${PLACEHOLDER}-with-a-random-key`,
    inEnvFile: "set",
  },
  MCP_PUBLIC_HOSTNAME: {
    description: "The public host name, from which every URL is built.",
    fallback: `http://${LOOPBACK}:PORT`,
    schema: host.optional(),
    mustBe: "your server's host name, such as memory.example.com",
    example: `${PLACEHOLDER}.example.com`,
    inEnvFile: "set",
  },
  PORT: {
    description: `The port, always on ${LOOPBACK}. 0 takes any free one.`,
    schema: portNumber.default(8787),
    mustBe: "a port number up to 65535, such as 8787",
  },
  APOCRYPHA_OWNER: {
    description: "Your name, as tool descriptions and pages use it.",
    schema: z.string().max(LIMITS.ownerCharacters).transform(normalise).default(DEFAULT_OWNER),
    mustBe: `a name of at most ${LIMITS.ownerCharacters} characters`,
    example: "Mina",
  },
  APOCRYPHA_TIME_ZONE: {
    description: "The time zone that decides a memory's date.",
    fallback: "the system's",
    schema: z.string().refine(isTimeZone).optional(),
    mustBe: "an IANA time zone, such as Asia/Seoul",
    example: "Asia/Seoul",
  },
  MCP_ALLOWED_ORIGINS: {
    description:
      "More browser origins that may call /mcp, separated by commas. Your own origin, loopback, claude.ai, claude.com and chatgpt.com always may.",
    schema: z
      .string()
      .default("")
      .transform((value) => value.split(/[\s,;]+/).filter(Boolean))
      .pipe(z.array(webUrl.transform((value) => new URL(value).origin))),
    mustBe: "origins separated by commas, such as https://app.example.com",
    example: "https://app.example.com",
  },
  OAUTH_REFRESH_GRACE_SECONDS: count(
    "How long a refresh token still works once a token issued from it has been used. Later reuse revokes the client.",
    0,
    3600,
  ),
  SUMMARY_MODEL_URL: {
    description:
      "The base of an OpenAI-compatible API that does the compressions. Your memories are sent to this address.",
    fallback: "no model",
    schema: webUrl.optional(),
    mustBe: "a whole URL, such as http://127.0.0.1:11434/v1",
    example: "http://127.0.0.1:11434/v1",
  },
  SUMMARY_MODEL: {
    description: "The model's name at that address.",
    fallback: "no model",
    ...anyText,
    example: "gemma3:4b",
  },
  SUMMARY_MODEL_KEY: {
    description: "That API's key, if it needs one.",
    schema: printable.optional(),
    mustBe: "the key as its maker gave it, in printable ASCII without spaces",
  },
  SUMMARY_MODEL_DAILY_REQUESTS: count(
    "The most requests to the model in a day. Past it, assistants take over.",
    1,
    500,
  ),
  BACKUP_DIR: {
    description: "Where a server's daily job keeps its archives.",
    schema: z.string().default(SERVER.backupDir),
    mustBe: "a folder",
  },
  BACKUPS_KEPT: count("How many daily archives stay on this machine.", 1, BACKUP_LIMITS.kept),
  BACKUP_RECIPIENT: {
    description: "The public key that backups are encrypted to, from `apocrypha backup-key`.",
    fallback: "not encrypted",
    schema: z
      .string()
      .regex(/^age1[a-z\d]{58,}$/)
      .optional(),
    mustBe:
      'the recipient that `apocrypha backup-key` prints, which starts with "age1", and never the identity',
  },
  BACKUP_REMOTE: {
    description: "Where the daily job copies each encrypted backup, as rclone names it.",
    fallback: "not copied",
    schema: z.string().regex(/^[^-]/).optional(),
    mustBe: "a destination of rclone, such as drive:apocrypha",
    example: "drive:apocrypha",
  },
  GOOGLE_CLIENT_ID: {
    ...forMirror,
    description: "The mirror's Desktop client, from Google Cloud.",
  },
  GOOGLE_CLIENT_SECRET: { ...forMirror, description: "That client's secret." },
  GOOGLE_REFRESH_TOKEN: { ...forMirror, description: "Printed by `npm run oauth:google`." },
  GOOGLE_DOC_ID: {
    ...forMirror,
    description: "The Doc to mirror into: its id or its URL.",
    schema: z
      .string()
      .transform((value) => /\/d\/([\w-]+)/.exec(value)?.[1] ?? value)
      .optional(),
  },
  GOOGLE_DOCS_URL: googleUrl("The Docs API", "https://docs.googleapis.com"),
  GOOGLE_TOKEN_URL: googleUrl("Google's token endpoint", "https://oauth2.googleapis.com/token"),
  GOOGLE_AUTH_URL: googleUrl(
    "Google's consent page",
    "https://accounts.google.com/o/oauth2/v2/auth",
  ),
} satisfies Record<string, SettingDefinition>;

export type SettingName = keyof typeof settings;
export type SettingValues = { [Name in SettingName]: z.output<(typeof settings)[Name]["schema"]> };
