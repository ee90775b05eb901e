import { Download } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { failureText, plural } from "../format";
import type { Chart } from "../types/Chart";
import { DataTable } from "./DataTable";
import { FormSwitch } from "./FormSwitch";
import { formsFor, type ShownForm } from "./forms";
import { type Point, toGrid } from "./grid";
import { Plotted } from "./Plotted";
import { type Palette, paletteFor } from "./palette";
import { fileName, type PictureKind, pictureBytes } from "./picture";
import { useSame } from "./useSame";
import "./charts.css";

export type SaveFile = (name: string, bytes: Uint8Array) => unknown;

interface Props {
  chart: Chart;
  /** Colours shared with the other charts of a card. */
  colours?: Palette;
  /** Without it, the chart offers no saving. */
  saveFile?: SaveFile;
  onOpenPoint?(point: Point): void;
  /** Shown under the title, and in saved pictures. */
  warning?: string;
  /** More buttons for the foot of the chart. */
  tools?: ReactNode;
  children?: ReactNode;
}

/** The script's note, and how many rows the chart rests on where the script said. */
function caption({ note, rows }: Chart): string {
  if (rows === null) return note ?? "";
  const count = /(?:^|[,;.] )n = ([\d,]+)\.?$/.exec(note ?? "");
  const rest = count?.[1]?.replaceAll(",", "") === `${rows}` ? note?.slice(0, count?.index) : note;
  return [rest?.replace(/\.$/, ""), `From ${plural(rows, "row")}`].filter(Boolean).join(" · ");
}

export function ChartFigure({ chart: given, colours, saveFile, onOpenPoint, warning, tools, children }: Props) {
  const chart = useSame(given);
  const grid = useMemo(() => toGrid(chart), [chart]);
  const forms = useMemo(() => formsFor(grid), [grid]);
  const paints = useSame(paletteFor(chart, colours));
  const [choice, setChoice] = useState<{ title: string; form: ShownForm }>();
  const [showsData, setShowsData] = useState(false);
  const [failure, setFailure] = useState<string>();
  const form = choice?.title === chart.title && forms.includes(choice.form) ? choice.form : forms[0];

  const save = async (kind: PictureKind) => {
    if (form === "table") return;
    try {
      setFailure(undefined);
      const picture = { grid, form, palette: paints, caption: [warning, caption(chart)].filter(Boolean).join(" ") };
      await saveFile?.(fileName(chart.title, kind), await pictureBytes(picture, kind));
    } catch (error) {
      setFailure(failureText(error));
    }
  };

  return (
    <figure className={form === "table" ? "chart is-table" : "chart"} aria-label={chart.title}>
      <div className="chart-head">
        {chart.title && <h3 className="chart-title">{chart.title}</h3>}
        <FormSwitch forms={forms} shown={form} onChoose={(chosen) => setChoice({ title: chart.title, form: chosen })} />
      </div>
      {warning && <p className="chart-warning">{warning}</p>}
      {form === "table" ? (
        <DataTable grid={grid} />
      ) : (
        <Plotted grid={grid} form={form} palette={paints} onOpen={onOpenPoint} />
      )}
      <div className="chart-foot">
        <p className="chart-note">{caption(chart)}</p>
        <div className="chart-tools">
          {form !== "table" && (
            <button
              type="button"
              className="quiet small"
              aria-expanded={showsData}
              onClick={() => setShowsData(!showsData)}
            >
              {showsData ? "Hide data" : "Show data"}
            </button>
          )}
          {tools}
          {saveFile &&
            form !== "table" &&
            (["png", "svg"] as const).map((kind) => (
              <button
                key={kind}
                type="button"
                className="quiet small"
                aria-label={`Save as ${kind.toUpperCase()}`}
                onClick={() => save(kind)}
              >
                <Download size={13} aria-hidden="true" />
                {kind.toUpperCase()}
              </button>
            ))}
        </div>
      </div>
      {failure && (
        <p className="chart-warning" role="alert">
          {failure}
        </p>
      )}
      {showsData && form !== "table" && <DataTable grid={grid} />}
      {children}
    </figure>
  );
}
