import { BACKUP_LIMITS } from "./backup.js";
import { DOCTOR_LIMITS } from "./doctor.js";
import { LIMITS, MEBIBYTE } from "./limits.js";
import { MIRROR_LIMITS, MIRROR_TIMING } from "./mirror.js";
import { MODEL_LIMITS, MODEL_TIMING } from "./model.js";
import { OAUTH_LIMITS } from "./oauth.js";
import { PAGE_LIMITS } from "./page.js";
import { SEARCH_LIMITS } from "./search.js";
import { IMPORT_LIMITS } from "./import.js";

export type LimitRow = [what: string, amount: number, unit: string, past: string];

const SECOND = 1_000;

/** What docs/limits.md says of each limit that a user can meet. */
// biome-ignore format: one row to a line reads as the table that it is
export const limitGuide: Record<string, LimitRow[]> = {
  "Tools": [
    ["A memory or summary, markers included", LIMITS.textBytes, "UTF-8 bytes", "Refused, with how many to cut"],
    ["A reply", LIMITS.replyBytes, "bytes", "Wake and list page; recall and batches give what fits"],
    ["Wake", LIMITS.coverLines, "lines, besides the head", "Older memories are shown as summaries"],
    ["Current pins", LIMITS.currentPins, "", "Refused, with the list"],
    ["Dates in the head", LIMITS.headDates, `of the last ${LIMITS.pastDays} and next ${LIMITS.comingDays} days`, "The nearest are shown"],
    ["Other current memories in the head", LIMITS.otherBytes, "bytes", "The rest are counted; `list` has them"],
    ["The brief", LIMITS.briefBytes, "bytes", "Whole lines are left out, and counted"],
    ["Notes in one call", LIMITS.notesAtOnce, "", "Refused"],
    ["Ids in one withdrawal or label", LIMITS.idsAtOnce, "", "Refused"],
    ["Ids in `replaces`", LIMITS.replacedIds, "", "Refused"],
    ["Summaries in one call", LIMITS.batchSummaries, "", "Refused"],
    ["A recall pattern", LIMITS.patternCharacters, "characters", "Refused"],
    ["A recall", LIMITS.recallMilliseconds / SECOND, `s, and as much again for each ${LIMITS.recallMemoriesPerDeadline.toLocaleString("en")} memories`, "Stopped, with advice"],
    ["Recalls running at once", LIMITS.recallThreads, "", "Further recalls wait"],
    ["A search query", LIMITS.queryCharacters, "characters", "Refused"],
    ["Other wordings of a query", LIMITS.otherWordings, "", "Refused"],
    ["Search hits", LIMITS.searchHits, "", "Refused"],
    ["Memories that search covers", SEARCH_LIMITS.capacity.memories, "or more of the newest, if their words fit", "The reply says so; recall reaches the rest"],
    ["Words in the search index", SEARCH_LIMITS.capacity.words, "", "It covers fewer memories, and the reply says so"],
    ["Different words in the search index", SEARCH_LIMITS.capacity.distinctWords, "", "Likewise"],
    ["Waiting writes, recalls or searches", LIMITS.waitingCalls, "of each", "Refused"],
    ["The wait for another program's lock", LIMITS.lockWaitMilliseconds / SECOND, "s", "Refused"],
  ],
  "HTTP and signing in": [
    ["A request body", LIMITS.bodyBytes / MEBIBYTE, "MiB", "413"],
    ["An OAuth request body", OAUTH_LIMITS.bodyBytes, "bytes", "413"],
    ["A client's name", OAUTH_LIMITS.clientNameCharacters, "characters", "400"],
    ["A client's redirect URIs", OAUTH_LIMITS.redirectUris, "", "400"],
    ["Those URIs together", OAUTH_LIMITS.redirectUriCharacters, "characters", "400"],
    ["`state`", OAUTH_LIMITS.stateCharacters, "characters", "400"],
    ["A client's metadata document", OAUTH_LIMITS.documentBytes, "bytes", "400"],
    ["Its address", OAUTH_LIMITS.documentUrlCharacters, "characters", "400"],
    ["Fetching it", OAUTH_LIMITS.documentSeconds, "s", "The stored copy serves; without one, 503"],
    ["Keeping it", OAUTH_LIMITS.documentKeptHours, `hours, as its max-age asks; at least ${OAUTH_LIMITS.documentKeptSeconds} s`, "It is fetched again"],
    ["A hook's token that is never used", OAUTH_LIMITS.unusedHookHours, "hours", "Set the agent up again"],
    ["A code", OAUTH_LIMITS.codeSeconds, "s", "Sign in again"],
    ["An access token", OAUTH_LIMITS.accessTokenSeconds, "s", "401; the client refreshes"],
    ["An unused refresh token", OAUTH_LIMITS.refreshTokenIdleDays, "days", "Sign in again"],
    ["Approvals and named tokens", OAUTH_LIMITS.grants, "", "An expired one makes room; otherwise refused until some are revoked"],
    ["Live tokens of one approval", OAUTH_LIMITS.tokensPerGrant, "of each kind", "The longest unused ends"],
    ["Wrong keys from one address", OAUTH_LIMITS.wrongKeys, `in ${OAUTH_LIMITS.wrongKeySeconds / 60} minutes`, "429"],
    ["A sign-in to your page", PAGE_LIMITS.sessionSeconds / 86_400, "days", "Sign in again"],
    ["Browsers signed in", PAGE_LIMITS.sessions, "", "The first is signed out"],
    ["Replies to forms that are kept for Back and reload", PAGE_LIMITS.keptReplies, "", "The oldest is forgotten"],
    ["Questions of one kind to review", PAGE_LIMITS.reviewItems, "", "More follow as they are answered"],
  ],
  "Your own model": [
    ["A request", MODEL_TIMING.request / SECOND, "s", "Tried again; meanwhile assistants do the compressions"],
    ["A reply", MODEL_LIMITS.replyBytes / MEBIBYTE, "MiB", "The same"],
    ["Answers to one block", MODEL_LIMITS.answersPerBlock, "", "The block goes to the assistants"],
    ["Wake's wait for the model", MODEL_TIMING.wakeWait / SECOND, "s", "The usual refusal, with its task"],
    ["The pause after failures", MODEL_TIMING.longestRetry / SECOND, "s, unless `Retry-After` asks for more", "It grows no further"],
  ],
  "Commands and settings": [
    ["A file to import", IMPORT_LIMITS.fileBytes / MEBIBYTE, "MiB", "Refused; split it"],
    ["Lines in a file to import", IMPORT_LIMITS.fileLines, "", "Refused; split it"],
    ["An import on your page", IMPORT_LIMITS.pageBytes / 1024, "KiB", "Refused; use the command"],
    ["Memories in an import on your page", IMPORT_LIMITS.pageLines, "", "Refused; use the command"],
    ["A file in a backup", BACKUP_LIMITS.archivedFileBytes / MEBIBYTE, "MiB", "Refused"],
    ["An identity file", BACKUP_LIMITS.identityBytes / 1024, "KiB", "Refused"],
    ["The last good backup's age", BACKUP_LIMITS.freshHours, "hours", "`status`, `doctor` and Health warn"],
    ["Findings that `verify` lists", LIMITS.listedFindings, "", "The rest are counted"],
    ["A request by `doctor`", DOCTOR_LIMITS.replyMilliseconds / SECOND, "s", "A finding"],
    ["`APOCRYPHA_OWNER`", LIMITS.ownerCharacters, "characters", "The start is stopped"],
    ["The Google Doc", MIRROR_LIMITS.docCharacters, "UTF-16 units", "It shows the newest memories, and says so"],
    ["A call to Google", MIRROR_TIMING.call / SECOND, "s", "Tried again"],
  ],
};
