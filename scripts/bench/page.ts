// The owner's page, at every size.
import { RARE_WORD } from "./data.js";
import { interleave, ms } from "./measure.js";
import { ownerOf, printBySize, type Subject } from "./subjects.js";

const PATHS = ["/", "/memories", "/memories/150", `/memories?q=${RARE_WORD}`, "/health"];

export async function measurePage(subjects: Subject[]): Promise<void> {
  const owners = await Promise.all(subjects.map(ownerOf));
  const rows: string[][] = [];
  for (const path of PATHS) {
    const times = await interleave(
      15,
      owners.map((open) => () => open(path)),
    );
    rows.push([`\`${path}\``, ...times.map(ms)]);
  }
  printBySize("The owner's page, median", subjects, rows);
}
