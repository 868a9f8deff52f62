// From a row to the texts that it stores, each of which follows the rules for a note.
import { LIMITS } from "../../../schema/limits.js";
import { describeFlaw, normalise, textFlaw } from "../../../schema/text.js";
import { TOPICS, type Topic } from "../../../schema/topics.js";
import { findSecret, SECRET_NAMES, wasOnceSayable } from "../screening/secrets.js";
import { isBookkeeping, type Markers, putTogether, takeApart } from "../store/log/memory.js";
import type { Reading, Remark, Row } from "./reading.js";

/** Of a longer heading or parent bullet, only the start is carried, and it is stored by itself. */
export const CARRIED_LENGTH = 80;
/** Not after "Dr." or "Apr.", and not before a small letter. */
const SENTENCE_GAP =
  /(?<=[.!?…]["')”’]?)(?<!\b\p{Lu}\p{Ll}{0,2}\.)(?= \P{Ll})|(?<=[。！？])(?![」』）])/u;

export function topicNamed(heading: string): Topic | undefined {
  const word = /^[^\p{L}\p{N}]*(\p{L}+)[^\p{L}\p{N}]*$/u.exec(heading)?.[1]?.toLowerCase();
  return TOPICS.find((topic) => topic === word);
}

function shortened(heading: string): string {
  const start = heading.length > CARRIED_LENGTH && /^.{40}\S{0,20}/su.exec(heading)?.[0];
  return normalise(start ? `${start}…` : heading);
}

/** Cuts at sentence ends, into as few pieces as fit. A sentence that does not fit stays whole. */
function cut(text: string, takenBytes: number): string[] {
  const room = LIMITS.textBytes - takenBytes;
  const pieces: string[] = [];
  for (const sentence of text.split(SENTENCE_GAP)) {
    const last = pieces.pop() ?? "";
    if (!last || Buffer.byteLength(last + sentence) <= room) pieces.push(last + sentence);
    else pieces.push(last, sentence.trim());
  }
  return pieces;
}

/** The row's text with what it stands under, in one piece or several. */
export function textsOf(row: Row, given: Partial<Markers>, split?: boolean): string[] {
  const { from, until, replaces = [] } = given;
  const spelled = normalise(row.text);
  if (!(split || until || row.pin || row.replaces || row.topic || row.under?.length))
    return [spelled];
  const { markers: own, words } = takeApart(spelled);
  const under = isBookkeeping(own) ? [] : (row.under ?? []).map(shortened).filter(Boolean);
  const carried = under.filter((heading) => !topicNamed(heading));
  const markers: Markers = {
    ...own,
    pin: own.pin || !!row.pin,
    replaces: [...own.replaces, ...replaces],
    from: own.from ?? from,
    until: own.until ?? until,
    topic: own.topic ?? row.topic ?? under.map(topicNamed).findLast(Boolean),
  };
  const textOf = (piece: string, index = 0): string => {
    const ofPiece = index === 0 ? markers : { ...markers, replaces: [] };
    return putTogether({ markers: ofPiece, words: [...carried, piece].join(": ") });
  };
  // Our own exports come back byte for byte, in whatever order their markers stand.
  const whole = textOf(words) === putTogether({ markers: own, words }) ? spelled : textOf(words);
  if (!split || Buffer.byteLength(whole) <= LIMITS.textBytes) return [whole];
  row.forms = [...(row.forms ?? []), ...cut(words, 0).slice(0, 1)];
  return cut(words, Buffer.byteLength(textOf(".")) - 1).map(textOf);
}

/** What keeps a text from being stored. What an earlier release could store only draws a warning. */
export function problemsOf(text: string, { line, isExported }: Row, reading: Reading): Remark[] {
  const { ownSecrets, split } = reading.rules;
  const bytes = Buffer.byteLength(text);
  if (bytes > LIMITS.textBytes) {
    const message = `the text ${describeFlaw({ kind: "tooLong", bytes })}. It starts ${reading.quote(text, 60)}`;
    return [{ line, message, choice: !split && SENTENCE_GAP.test(text) ? "split" : undefined }];
  }
  const [flaw, secret] = [textFlaw(text), findSecret(text, ownSecrets)];
  const held =
    secret && `holds ${SECRET_NAMES[secret]}, and a memory can never be deleted: remove it`;
  const fault = held || (flaw && describeFlaw(flaw));
  const isNeverStored = flaw?.kind === "control" || flaw?.kind === "empty";
  const wasOnceStored =
    isExported && !isNeverStored && (!secret || wasOnceSayable(text, ownSecrets));
  if (fault && !wasOnceStored) return [{ line, message: `the text ${fault}` }];
  if (fault) reading.warn(line, `stored as it was exported, though the text ${fault}`);
  const { markers, words } = takeApart(text);
  if (words || isBookkeeping(markers)) return [];
  return [{ line, message: "the text holds only markers: write the fact after them" }];
}
