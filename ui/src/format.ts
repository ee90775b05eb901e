/** Numbers in the user's locale. A `format` is `number`, `number:2`, `integer`, `percent`, `currency:EUR` or `currency:$`. */

import type { Value } from "./types/Value";

export type Formatter = (value: number) => string;

/** `headline` is for a figure by itself, `rounded` for many at a glance, `exact` for looking one up, `short` for an axis. */
type Detail = "headline" | "rounded" | "exact" | "short";

interface Style {
  options: Intl.NumberFormatOptions;
  /** A currency sign as the data wrote it, where no ISO code is known. */
  sign?: string;
  decimals?: number;
}

/** The system's locale. A machine with none set reports a POSIX variant of English, which groups no digits. */
export const LOCALE = new Intl.NumberFormat().resolvedOptions().locale.replace(/-u-va-posix$/, "");

/** Shown in place of a missing value. */
export const MISSING = "–";

function parseStyle(format: string | null): Style {
  const [kind, argument = ""] = (format ?? "").split(":");
  if (kind === "integer") return { options: {}, decimals: 0 };
  if (kind === "currency" && /^[A-Z]{3}$/.test(argument)) return { options: { style: "currency", currency: argument } };
  if (kind === "currency" && argument) {
    // Any currency will do to learn where the locale puts a sign, or a word.
    const currencyDisplay = /\p{L}$/u.test(argument) ? "code" : "narrowSymbol";
    return { options: { style: "currency", currency: "USD", currencyDisplay }, sign: argument };
  }
  return {
    options: kind === "percent" ? { style: "percent" } : {},
    decimals: /^\d$/.test(argument) ? Number(argument) : undefined,
  };
}

const cache = new Map<string, Intl.NumberFormat>();

function intl(locale: string | undefined, options: Intl.NumberFormatOptions): Intl.NumberFormat {
  const key = JSON.stringify([locale, options]);
  const made = cache.get(key) ?? new Intl.NumberFormat(locale ?? LOCALE, { roundingMode: "halfEven", ...options });
  cache.set(key, made);
  return made;
}

function sharedDecimals(sizes: number[], style: Style, detail: Detail, locale?: string): number {
  const largest = Math.max(0, ...sizes);
  const forDigits = (digits: number) => (largest > 0 ? digits - 1 - Math.floor(Math.log10(largest)) : 0);
  const isPercent = style.options.style === "percent";
  const most =
    detail === "exact"
      ? Math.max(2, forDigits(isPercent ? 4 : 6))
      : Math.max(
          Math.min(isPercent ? 1 : 2, forDigits(detail === "headline" ? 7 : 4)),
          forDigits(isPercent ? 2 : 3),
          0,
        );
  let needed = 0;
  const lost = (size: number) => Math.abs(size - Number(size.toFixed(needed))) > size * 1e-14;
  while (needed < Math.min(most, 20) && sizes.some(lost)) needed += 1;
  if (style.options.style !== "currency" || needed === 0) return needed;
  const cents = intl(locale, style.options).resolvedOptions().maximumFractionDigits ?? 2;
  return largest < 0.1 ? Math.max(cents, needed) : cents;
}

/** Writes these values alike, with the same number of decimals. */
export function formatter(values: number[], format: string | null, detail: Detail, locale?: string): Formatter {
  const style = parseStyle(format);
  const scale = style.options.style === "percent" ? 100 : 1;
  const sizes = values.map((value) => Math.abs(value * scale));
  const largest = Math.max(0, ...sizes);
  const decimals = style.decimals ?? sharedDecimals(sizes, style, detail, locale);

  const digits = (value: number): Intl.NumberFormatOptions => {
    const size = Math.abs(value * scale);
    if (size >= 1e18 || (size > 0 && size < 1e-7)) return { notation: "scientific", maximumSignificantDigits: 4 };
    if (detail === "short") return { notation: largest >= 1e5 ? "compact" : "standard", maximumSignificantDigits: 12 };
    // Rounding must not turn "a little" into none, or "nearly all" into all.
    const shown = Number(size.toFixed(decimals));
    if (shown === 0 && size > 0) return { maximumSignificantDigits: 2 };
    if (scale === 100 && shown === 100 && size < 100) return { maximumFractionDigits: 4 };
    return { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  };

  return (value) => {
    if (!Number.isFinite(value)) return MISSING;
    // Rounding the full binary value, ties to even, agrees with the sentences that Python wrote.
    const full = value.toPrecision(40) as Intl.StringNumericLiteral;
    return intl(locale, { ...style.options, ...digits(value) })
      .formatToParts(full)
      .map((part) => (part.type === "currency" ? (style.sign ?? part.value) : part.value))
      .join("");
  };
}

export function formatValue(value: Value | null, format: string | null, locale?: string): string {
  return typeof value === "number" ? formatter([value], format, "headline", locale)(value) : (value ?? MISSING);
}

/** A fraction as a signed percentage: "+12.5%". */
export function formatChange(fraction: number, locale?: string): string {
  if (fraction !== 0 && Math.abs(fraction) < 1e-4) return `under ${formatValue(1e-4, "percent", locale)}`;
  return (fraction > 0 ? "+" : "") + formatValue(fraction, "percent", locale);
}

export function formatCount(count: number): string {
  return intl(undefined, {}).format(count);
}

/** "1 row", "1,204 rows". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** "1,180 of 1,204 rows used". */
export function rowsUsedText(used: number, total: number): string {
  if (used > total) return `${plural(used, "row")} used, from ${formatCount(total)} in the file`;
  return `${formatCount(used)} of ${plural(total, "row")} used`;
}

/** What to say of anything that was thrown: an `Error`, or the engine's `Problem`. */
export function failureText(error: unknown): string {
  return typeof error === "object" && error && "message" in error ? String(error.message) : String(error);
}
