/** The start of a cell that a spreadsheet evaluates. A semicolon is Excel's delimiter in some locales. */
const FORMULA = String.raw`'*[ "]*[=+\-@＝＋－＠]`;
/** A cell that a spreadsheet converts to a number or a date, such as `7/10`. */
const NUMBER = String.raw`'*\d[\d .,/:%-]*$`;

/** Inserts an apostrophe wherever a spreadsheet would not keep `cell` as text. */
export function escapeFormula(cell: string, { escapeNumbers = false } = {}): string {
  const pattern = `(?<=^|;)(?=${FORMULA})${escapeNumbers ? `|^(?=${NUMBER})` : ''}`;
  return cell.replace(new RegExp(pattern, 'g'), "'");
}

/** The inverse of `escapeFormula`. */
export function unescapeFormula(cell: string): string {
  return cell.replace(new RegExp(`(?<=^|;)'(?=${FORMULA})|^'(?=${NUMBER})`, 'g'), '');
}
