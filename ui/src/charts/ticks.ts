/** Round numbers for an axis. */

import { formatter } from "../format";

export interface Tick {
  at: number;
  label: string;
}

export type Extent = [number, number];

export function extentOf(values: number[]): Extent {
  return values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 0];
}

/** About `count` round steps that cover the values; whole steps if the values are whole. */
export function roundNumbers(values: number[], count: number): number[] {
  let [low, high] = extentOf(values);
  // Values that differ only by floating-point noise are one value, which is measured from zero.
  if (high - low <= Math.abs(high) * 1e-10) [low, high] = [Math.min(low, 0), Math.max(high, 0)];
  if (low === high) high = 1;
  const rough = Math.max((high - low) / count, values.every(Number.isInteger) ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough * 0.8) ?? 10);
  const first = Math.floor(low / step + 1e-9);
  const last = Math.ceil(high / step - 1e-9);
  return Array.from({ length: last - first + 1 }, (_, index) => Number(((first + index) * step).toPrecision(14)));
}

export function valueTicks(values: number[], count: number, format: string | null): Tick[] {
  const numbers = roundNumbers(values, count);
  const write = formatter(numbers, format, "short");
  return numbers.map((at) => ({ at, label: write(at) }));
}
