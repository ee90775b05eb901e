import type { Chart } from "../types/Chart";
import { BLANK_CHART } from "./blank";
import { DRAW } from "./forms";
import { toGrid } from "./grid";
import { ruler } from "./text";

/** Draws charts that nobody sees. The first drawing loads locale data and compiles Plot, so it is by far the slowest. */
export function warmUp() {
  const points = ["2025-01", "2025-02", "2025-03"].map((month, index): [string, number] => [month, index]);
  const series = [{ name: "", points, format: "currency:EUR" }];
  const chart: Chart = { ...BLANK_CHART, type: "line", series, axis: "time" };
  const room = {
    width: 600,
    ruler: ruler(getComputedStyle(document.body).fontFamily),
    palette: new Map(),
    whole: false,
  };
  DRAW.line(toGrid(chart), room);
  DRAW.bar(toGrid({ ...chart, axis: "category" }), room);
}
