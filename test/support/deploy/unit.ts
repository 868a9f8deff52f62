// Reads the shipped units, moved from /srv and /var/lib into a test's folders.
import { shipped } from "./project.js";

/** Every value given for a key, in order. */
export function valuesOf(unit: string, key: string) {
  return [...shipped(unit).matchAll(new RegExp(`^${key}=(.*)$`, "gm"))].map((match) => match[1]);
}

export function execStart(unit: string, code: string) {
  const words = valuesOf(unit, "ExecStart")[0].split(" ");
  return words.map((word) => word.replace("/srv/apocrypha", () => code));
}

export function environmentOf(unit: string, state: string) {
  const pairs = valuesOf(unit, "Environment").flatMap((line) => line.split(" "));
  return Object.fromEntries(pairs.map((pair) => pair.replace("/var/lib", state).split("=")));
}
