/** Corrections, as the reader takes them: answers by id, where a column goes by its name in the file. */

import type { Reading } from "../types/Reading";

export type Answers = Record<string, string>;

const NAME = "name:";

export function nameInFile(answers: Answers, shown: string): string {
  const renamed = Object.entries(answers).find(([id, name]) => id.startsWith(NAME) && name === shown);
  return renamed ? renamed[0].slice(NAME.length) : shown;
}

/** Whether the file would be cut into other columns, to which answers about the present ones need not apply. */
export function changesColumns(before: Answers, after: Answers): boolean {
  return ["header", "delimiter", "encoding"].some((id) => (before[id] ?? "") !== (after[id] ?? ""));
}

/** What to send: a blank field leaves the matter to the reader. */
export function toSend(before: Answers, after: Answers): Answers {
  const aboutAColumn = (id: string) => id.includes(":");
  const entries = Object.entries(after).map(([id, value]) => [id, value.trim()] as const);
  const stated = entries.filter(([id, value]) => value !== "" && id !== NAME + value);
  return Object.fromEntries(changesColumns(before, after) ? stated.filter(([id]) => !aboutAColumn(id)) : stated);
}

/** Reads new data's columns, each given as its name now and before, under the names that the script knows. */
export function underEarlierNames(renamed: [string, string][] = []): Reading {
  return { sheet: null, answers: Object.fromEntries(renamed.map(([now, was]) => [NAME + now, was])) };
}
