/** How a key figure moved. */

import { formatChange, formatter, formatValue } from "../format";
import type { Direction } from "../types/Direction";
import type { Value } from "../types/Value";

export function tone(change: number, goodWhen: Direction | null): "good" | "bad" | "neutral" {
  if (change === 0 || goodWhen === null) return "neutral";
  return change > 0 === (goodWhen === "up") ? "good" : "bad";
}

/** "+4.2%". A share moves in points, and a figure that was not above zero moves by an amount. */
export function movement(from: Value | null, to: Value | null, format: string | null): string | null {
  if (typeof from !== "number" || typeof to !== "number" || from === to) return null;
  const sign = to > from ? "+" : "";
  if (format?.startsWith("percent")) return `${sign}${formatValue((to - from) * 100, "number:1")} points`;
  return from > 0 && to >= 0 ? formatChange(to / from - 1) : sign + formatValue(to - from, format);
}

/** `value` with enough digits to tell it from `other`. */
export function formatBeside(value: Value | null, other: Value | null, format: string | null): string {
  const rounded = formatValue(value, format);
  const looksSame = typeof value === "number" && value !== other && rounded === formatValue(other, format);
  return looksSame ? formatter([value], format, "exact")(value) : rounded;
}
