// A spreadsheet runs a cell that starts with one of these signs, unless an apostrophe comes first.
// A text that already looks guarded gets one more apostrophe, so that the guard can be taken off.
const FORMULA = /^['\s]*[=+\-@＝＋－＠]/;

export function guardFormula(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

export function unguardFormula(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
