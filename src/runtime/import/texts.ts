// From a row to the texts that it stores, each of which follows the rules for a note.
import { LIMITS } from "../../../schema/limits.js";
import { describeFlaw, normalise, textFlaw } from "../../../schema/text.js";
import { isBookkeeping, type Markers, putTogether, takeApart } from "../store/log/memory.js";
import { findSecret, SECRET_NAMES, wasOnceSayable } from "../screening/secrets.js";
import type { Reading, Row } from "./reading.js";
import { splitText } from "./split.js";

const isTooLong = (text: string): boolean => Buffer.byteLength(text) > LIMITS.textBytes;

/** A restore needs none. */
function lacksWords(text: string): boolean {
  if (!text.startsWith("[")) return false;
  const { markers, words } = takeApart(text);
  return !words && !isBookkeeping(markers);
}

function checkText(text: string, { line, isExported }: Row, reading: Reading): void {
  const { ownSecrets, split } = reading.rules;
  const flaw = isTooLong(text)
    ? { kind: "tooLong" as const, bytes: Buffer.byteLength(text) }
    : textFlaw(text);
  if (flaw?.kind === "tooLong") {
    const start = reading.showStart(text);
    return reading.problem(
      line,
      `the text ${describeFlaw(flaw)}. It starts ${start}`,
      split ? undefined : "split",
    );
  }
  if (flaw?.kind === "hidden" && isExported) {
    reading.warn(
      line,
      `the text holds hidden characters (from ${flaw.code} on), which will be shown visibly`,
    );
  } else if (flaw) return reading.problem(line, `the text ${describeFlaw(flaw)}`);
  const unsayable = findSecret(text, ownSecrets);
  if (unsayable && isExported && wasOnceSayable(text, ownSecrets)) {
    reading.warn(
      line,
      `the text holds ${SECRET_NAMES[unsayable]}, which a note may not: consider withdrawing it`,
    );
  } else if (unsayable) {
    reading.problem(
      line,
      `the text holds ${SECRET_NAMES[unsayable]}, and a memory can never be deleted: remove it`,
    );
  } else if (lacksWords(text)) {
    reading.problem(line, "the text holds only markers: write the fact after them");
  }
}

/** Every piece keeps the pin and the date. The first one replaces. */
function splitRow(text: string, subject: string, row: Row, reading: Reading): string[] {
  const { markers, words } = takeApart(text);
  const { pin, until } = markers;
  const opening = putTogether({ markers, words: `${subject}.` }).slice(0, -1);
  const pieces = splitText(
    words.slice(subject.length),
    LIMITS.textBytes - Buffer.byteLength(opening),
  );
  if (pieces.length > 1) {
    reading.isReshaped = true;
    reading.warn(row.line, `split into ${pieces.length} memories`);
  }
  return pieces.map((piece, index) =>
    putTogether({ markers: index === 0 ? markers : { pin, until }, words: subject + piece }),
  );
}

function withMarkers(text: string, keyed: KeyedMarkers | undefined): string {
  if (!keyed || !text) return text;
  const { markers, words } = takeApart(text);
  const replaces = [...markers.replaces, ...keyed.replaces];
  const until = markers.until ?? keyed.until;
  return putTogether({
    markers: { ...markers, pin: markers.pin || keyed.pin, replaces, until },
    words,
  });
}

export type KeyedMarkers = Pick<Markers, "pin" | "replaces" | "until">;

export function textsOf(row: Row, keyed: KeyedMarkers | undefined, reading: Reading): string[] {
  const subject = row.subject === undefined ? "" : `${normalise(row.subject)}: `;
  const text = withMarkers(subject + normalise(row.text), keyed);
  const texts =
    reading.rules.split && isTooLong(text) ? splitRow(text, subject, row, reading) : [text];
  for (const one of texts) checkText(one, row, reading);
  return texts;
}
