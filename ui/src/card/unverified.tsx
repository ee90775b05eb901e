/** Numbers that were typed into the script, and not computed from the data. */

import type { Unverified } from "../types/Unverified";

export function typedIn(all: Unverified[], place: string, index = 0): string[] {
  return all.filter((one) => one.where === place && (one.index ?? index) === index).map((one) => one.text);
}

export function typedWarning(texts: string[]): string | undefined {
  const distinct = [...new Set(texts)];
  if (distinct.length === 0) return undefined;
  const listed = distinct.slice(0, 6).join("; ") + (distinct.length > 6 ? " and more" : "");
  return `Unverified: ${listed} ${distinct.length > 1 ? "were" : "was"} typed, not computed from your data.`;
}

/** A sentence with its typed numbers marked. "3.4" is not found inside "13.45". */
export function Marked({ text, typed }: { text: string; typed: string[] }) {
  const patterns = typed
    .filter(Boolean)
    .toSorted((a, b) => b.length - a.length)
    .map((one) => one.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  if (patterns.length === 0) return text;
  const pieces = text.split(new RegExp(`(?<!\\d[.,]?)(${patterns.join("|")})(?![.,]?\\d)`));
  return pieces.map((piece, index) =>
    index % 2 === 0 ? (
      piece
    ) : (
      <mark key={index} className="unverified" title="Typed, not computed from your data">
        {piece}
      </mark>
    ),
  );
}

export function TypedWarning({ typed }: { typed: string[] }) {
  return typed.length > 0 ? <p className="chart-warning">{typedWarning(typed)}</p> : null;
}
