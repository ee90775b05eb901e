const SEPARATORS = ["\t", ",", ";", "|"];
const LINES_COMPARED = 5;

/** Tells a table from a message, where both may be pasted. Only the reader parses it. */
export function looksLikeTable(text: string): boolean {
  const lines = text.trim().split(/\r?\n/, LINES_COMPARED);
  const unquoted = lines.map((line) => line.replace(/"[^"]*"/g, ""));
  return SEPARATORS.some((separator) => {
    const widths = unquoted.map((line) => line.split(separator).length);
    if (separator === "\t") return widths.filter((width) => width > 1).length >= 2;
    return widths.length >= 3 && widths.every((width) => width > 1 && width === widths[0]);
  });
}
