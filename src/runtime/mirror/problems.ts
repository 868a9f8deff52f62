import { apiErrorReply, tokenErrorReply } from "../../../schema/docs.js";
import { JobFailure, type JobProblem } from "../jobs/status.js";

const AUTHORISE = "run `npm run oauth:google`, set the new GOOGLE_REFRESH_TOKEN and restart";
const TAKE_OVER = "`apocrypha mirror --take-over`, which first saves the Doc's text in SAVED";
const WAIT = "The server retries by itself, and no memory is affected.";

/** What can stop the mirror: what happened, then what to do. */
const PROBLEMS = {
  tokenDead: [
    "Google's refresh token has expired or was revoked.",
    `Publish the consent screen to Production (in Testing a token lasts 7 days), then ${AUTHORISE}.`,
  ],
  wrongClient: [
    "Google does not accept the OAuth client.",
    "Check GOOGLE_CLIENT_ID and GOOGLE_CLIENT_SECRET against the Desktop client in Google Cloud; the refresh token must come from that client.",
  ],
  scopeMissing: [
    "The token does not grant access to Google Docs.",
    `Allow that access on the consent page: ${AUTHORISE}.`,
  ],
  apiDisabled: [
    "The Google Docs API is not enabled in the client's project.",
    "Enable it in Google Cloud, under APIs & Services > Library, then run `apocrypha mirror`.",
  ],
  wrongId: [
    "GOOGLE_DOC_ID names no Google Doc.",
    "Open the Doc, copy its address into GOOGLE_DOC_ID and restart. A Sheet, a PDF or a folder will not do.",
  ],
  noPermission: [
    "The authorised Google account has no permission to edit the Doc.",
    "Share the Doc with that account as an editor, or authorise the account that owns it.",
  ],
  officeFile: [
    "GOOGLE_DOC_ID names an Office file, such as a .docx.",
    "Open it, choose File > Save as Google Docs, put the new Doc's address in GOOGLE_DOC_ID and restart.",
  ],
  notOwn: [
    "The Doc holds something other than this memory, so it was left alone.",
    `Set GOOGLE_DOC_ID to a blank Doc, or overwrite this one with ${TAKE_OVER}.`,
  ],
  docAhead: [
    "The Doc held memories that the log lacks, and may be their last copy, so the mirror has stopped.",
    `Put the newer log back or note those memories again, then run ${TAKE_OVER}.`,
  ],
  refused: [
    "Google refuses the mirror's edits.",
    "Set GOOGLE_DOC_ID to a new, blank Doc and restart.",
  ],
  quota: ["Google's quota is used up for now.", WAIT],
  unreachable: ["Google failed or did not answer.", `Check the network if it lasts. ${WAIT}`],
  busy: ["The Doc keeps changing while the mirror writes.", `Stop editing it. ${WAIT}`],
} as const;

export type ProblemKind = keyof typeof PROBLEMS;

const COMMANDS: Record<string, string | undefined> = {
  apiDisabled: "mirror",
  notOwn: "mirror --take-over",
  docAhead: "mirror --take-over",
};

export function withCommand(problem: JobProblem): JobProblem {
  return { ...problem, command: COMMANDS[problem.kind] };
}

/** Waiting may be enough to end any other problem. */
export function needsOwner({ kind }: JobProblem): boolean {
  return !["quota", "unreachable", "busy", "local"].includes(kind);
}

export class MirrorFailure extends JobFailure {
  constructor(kind: ProblemKind, detail = "") {
    const [happened, remedy] = PROBLEMS[kind];
    super(withCommand({ kind, message: `${happened} ${detail}`.trim(), remedy }));
  }
}

const KIND_OF_CAUSE = new Map<string | undefined, ProblemKind>([
  ["invalid_grant", "tokenDead"],
  ["SERVICE_DISABLED", "apiDisabled"],
  ["ACCESS_TOKEN_SCOPE_INSUFFICIENT", "scopeMissing"],
  ["RATE_LIMIT_EXCEEDED", "quota"],
  ["FAILED_PRECONDITION", "officeFile"],
  ["INVALID_ARGUMENT", "refused"],
  ["UNAUTHENTICATED", "tokenDead"],
  ["PERMISSION_DENIED", "noPermission"],
  ["NOT_FOUND", "wrongId"],
]);

function kindOf(status: number, body: unknown): ProblemKind {
  if (status === 429) return "quota";
  if (status >= 500) return "unreachable";
  const token = tokenErrorReply.safeParse(body).data;
  if (token) return KIND_OF_CAUSE.get(token.error) ?? "wrongClient";
  const api = apiErrorReply.safeParse(body).data?.error;
  const causes = [...(api?.details ?? []).map(({ reason }) => reason), api?.status];
  return causes.map((cause) => KIND_OF_CAUSE.get(cause)).find(Boolean) ?? "unreachable";
}

/** The library's errors hold the refresh token and memory text, so every call ends in this. */
export function failureOf(error: unknown, ifInvalid: ProblemKind = "refused"): MirrorFailure {
  const { response } = error as { response?: { status: number; data: unknown } };
  if (!response) return new MirrorFailure("unreachable");
  const kind = kindOf(response.status, response.data);
  return new MirrorFailure(kind === "refused" ? ifInvalid : kind, `(HTTP ${response.status})`);
}
