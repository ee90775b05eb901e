/** Which point the pointer or an arrow key means. */

import type { Drawing, Spot } from "./drawing";

const outside = (at: number, start: number, size: number) => Math.max(start - at, at - start - size, 0);

/** The nearest key, then the nearest series at that key. */
export function nearest({ spots, along }: Pick<Drawing, "spots" | "along">, x: number, y: number): Spot | undefined {
  const distance = (spot: Spot) =>
    Math.hypot(
      outside(x, spot.x, spot.width) * (along === "x" ? 1000 : 1),
      outside(y, spot.y, spot.height) * (along === "y" ? 1000 : 1),
    );
  return closest(spots, distance);
}

function closest(spots: Spot[], distance: (spot: Spot) => number): Spot | undefined {
  return spots.reduce<Spot | undefined>(
    (best, spot) => (best && distance(best) <= distance(spot) ? best : spot),
    undefined,
  );
}

/** Arrows along the keys walk one series; the other two change series. Undefined for any other key. */
export function stepped({ spots, along }: Pick<Drawing, "spots" | "along">, from: Spot | undefined, key: string) {
  const [back, on, before, after] =
    along === "y"
      ? ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"]
      : ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
  if (![back, on, before, after, "Home", "End"].includes(key)) return undefined;
  const { series } = (from ?? spots[0])?.point ?? {};
  const own = spots.filter((spot) => spot.point.series === series);
  if (key === "End") return own.at(-1);
  if (key === "Home" || !from) return own[0];
  if (key === back || key === on) return own[own.indexOf(from) + (key === on ? 1 : -1)] ?? from;

  const all = [...new Set(spots.map((spot) => spot.point.series))];
  const next = all[all.indexOf(from.point.series) + (key === after ? 1 : -1)];
  const theirs = spots.filter((spot) => spot.point.series === next);
  return closest(theirs, (spot) => Math.abs(spot.point.key.at - from.point.key.at)) ?? from;
}
