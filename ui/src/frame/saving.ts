/** The ways to take results out of the app. */

import { choosePlace, saveFile, savePdf, send } from "../engine";
import { chore } from "../state/chores";
import { reportSaving } from "../state/toast";
import type { View } from "../types/View";

export function saveAsPdf({ name }: View) {
  return reportSaving(() => savePdf(`${name}.pdf`));
}

export const savePicture = (name: string, bytes: Uint8Array) => reportSaving(() => saveFile(name, bytes));

export function exportAs({ analysis, name }: View, extension: "html" | "md" | "xlsx" | "csv") {
  return reportSaving(async () => {
    const path = await choosePlace(`${name}.${extension}`);
    if (path === null) return null;
    const saved = await chore(
      analysis,
      `Saving ${path}`,
      send({ type: "query", analysis, query: { type: "export", path } }),
    );
    return saved && path;
  });
}
