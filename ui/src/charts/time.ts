/** Periods such as `2025-Q1` or `2025-01-31`: where they lie, what they are called, and ticks for them. */

import { LOCALE } from "../format";
import type { Tick } from "./ticks";

type Grain = "year" | "quarter" | "month" | "day" | "minute";

interface Timeline {
  /** Each period's position. Whole months are counted as equals; finer periods are in milliseconds. */
  positions: number[];
  labels: string[];
  /** The distance from one period to the next. */
  step: number;
  /** Whether there is a rhythm, so that a skipped period is a gap. */
  regular: boolean;
  /** Sets of ticks, finest first. */
  ticks: Tick[][];
}

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const MOST_TICKS = 40;
const PERIOD = /^(\d{4})(?:-Q([1-4])|-(\d\d)(?:-(\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?))?)?)?$/;

function parse(text: string): { grain: Grain; time: number } | null {
  const [, year, quarter, month, day, clock] = PERIOD.exec(text) ?? [];
  const start = quarter ? String(Number(quarter) * 3 - 2).padStart(2, "0") : (month ?? "01");
  const time = Date.parse(`${year}-${start}-${day ?? "01"}T${clock ?? "00:00"}Z`);
  if (!year || Number.isNaN(time)) return null;
  return { time, grain: clock ? "minute" : day ? "day" : month ? "month" : quarter ? "quarter" : "year" };
}

const monthOf = (time: number) => new Date(time).getUTCFullYear() * 12 + new Date(time).getUTCMonth();
const startOf = (month: number) => new Date(0).setUTCFullYear(0, month);
const commonDivisor = (a: number, b: number): number => (b === 0 ? a : commonDivisor(b, a % b));

function namer(locale: string) {
  // Periods carry no zone, and are Gregorian whatever calendar the locale prefers.
  const by = (options: Intl.DateTimeFormatOptions) => {
    let made: Intl.DateTimeFormat | undefined;
    return (time: number) => {
      made ??= new Intl.DateTimeFormat(locale, { timeZone: "UTC", calendar: "gregory", ...options });
      return made.format(time);
    };
  };
  const year = by({ year: "numeric" });
  const quarter = (time: number) => `Q${Math.floor(new Date(time).getUTCMonth() / 3) + 1}`;
  return {
    year,
    quarter,
    month: by({ month: "short" }),
    day: by({ month: "short", day: "numeric" }),
    clock: by({ timeStyle: "short" }),
    second: by({ dateStyle: "medium", timeStyle: "medium" }),
    whole: {
      year,
      quarter: (time: number) => `${quarter(time)} ${year(time)}`,
      month: by({ year: "numeric", month: "short" }),
      day: by({ dateStyle: "medium" }),
      minute: by({ dateStyle: "medium", timeStyle: "short" }),
    },
  };
}

type Names = ReturnType<typeof namer>;
type Name = (time: number) => string;

/** Multiples of `every` from `origin`, or none if there would be too many to read. */
function multiples(from: number, to: number, every: number, origin = 0): number[] {
  const first = Math.ceil((from - origin) / every);
  const count = Math.floor((to - origin) / every) - first + 1;
  return count > MOST_TICKS ? [] : Array.from({ length: count }, (_, index) => origin + (first + index) * every);
}

/** The larger unit goes on a second line, and only where it changes. */
function labelled(times: number[], place: (time: number) => number, name: Name, context?: Name): Tick[] {
  return times.map((time, index) => {
    const before = times[index - 1];
    const isNew = context && (before === undefined || context(before) !== context(time));
    return { at: place(time), label: isNew ? `${name(time)}\n${context(time)}` : name(time) };
  });
}

function calendarTicks(first: number, last: number, grain: Grain, place: (time: number) => number, names: Names) {
  const finest = grain === "year" ? 12 : grain === "quarter" ? 3 : 1;
  const from = monthOf(first) + (place(startOf(monthOf(first))) < place(first) ? 1 : 0);
  return [1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 6000]
    .filter((every) => every >= finest)
    .map((every) => {
      const times = multiples(from, monthOf(last), every).map(startOf);
      if (every >= 12) return labelled(times, place, names.year);
      return labelled(times, place, grain === "quarter" ? names.quarter : names.month, names.year);
    });
}

function fineTicks(first: number, last: number, step: number, names: Names): Tick[][] {
  return [MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, DAY, 2 * DAY, 7 * DAY, 14 * DAY]
    .filter((every) => every >= step && last - first <= every * 16)
    .map((every) =>
      every < DAY
        ? labelled(multiples(first, last, every), Number, names.clock, names.day)
        : labelled(multiples(first, last, every, Math.ceil(first / DAY) * DAY), Number, names.day, names.year),
    );
}

/** Null unless every text is a period of the same grain. */
export function timeline(texts: string[], locale = LOCALE): Timeline | null {
  const periods = texts.map(parse).filter((period) => period !== null);
  const grain = periods[0]?.grain;
  if (!grain || periods.length < texts.length || periods.some((period) => period.grain !== grain)) return null;

  const times = periods.map((period) => period.time);
  const sorted = [...new Set(times)].sort((a, b) => a - b);
  const [first = 0, last = first] = [sorted[0], sorted.at(-1)];
  const allFirsts = (shift: number) => sorted.every((time) => time + shift === startOf(monthOf(time + shift)));
  const isDated = grain === "day" || grain === "minute";
  const inMonths = !isDated || (sorted.length > 1 && (allFirsts(0) || allFirsts(DAY)));
  const place = inMonths ? monthOf : Number;

  const distances = sorted.slice(1).map((time, index) => place(time) - place(sorted[index] ?? time));
  const divisor = distances.reduce(commonDivisor, 0);
  const step = {
    year: divisor || 12,
    quarter: 3,
    month: 1,
    day: inMonths || (divisor > 0 && divisor % (7 * DAY) === 0) ? divisor : DAY,
    minute: divisor || HOUR,
  }[grain];

  const names = namer(locale);
  const hasSeconds = times.some((time) => time % MINUTE !== 0);
  const whole = hasSeconds ? names.second : names.whole[grain];
  const ticks = [
    ...(inMonths ? [] : fineTicks(first, last, step, names)),
    ...calendarTicks(first, last, grain, place, names),
  ].filter((set) => set.length > 1);
  return {
    positions: times.map(place),
    labels: times.map(whole),
    step,
    regular: !isDated || distances.filter((distance) => distance === step).length * 2 >= distances.length,
    ticks: [...ticks, labelled([...new Set([first, last])], place, whole)],
  };
}
