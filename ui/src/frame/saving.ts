/** The ways to take results out of the app. */

import { choosePlace, savePdf, send } from "../engine";
import { reportSaving } from "../state/toast";
import type { View } from "../types/View";

export function saveAsPdf({ name }: View) {
  return reportSaving(() => savePdf(`${name}.pdf`));
}

export function exportAs({ analysis, name }: View, extension: "html" | "md" | "xlsx" | "csv") {
  return reportSaving(async () => {
    const path = await choosePlace(`${name}.${extension}`);
    if (path) await send({ type: "query", analysis, query: { type: "export", path } });
    return path;
  });
}
