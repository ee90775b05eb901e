import { useContext, useState } from "react";
import { ChartFigure } from "../charts/ChartFigure";
import type { Point } from "../charts/grid";
import type { Palette } from "../charts/palette";
import type { Chart } from "../types/Chart";
import { HostContext } from "./actions";
import { typedIn, typedWarning } from "./unverified";
import { Workings, WorkingsButton } from "./Workings";

/** A chart that opens onto its workings, and each of its points onto its rows, once the run has finished. */
export function CardChart({ chart, index, colours }: { chart: Chart; index: number; colours: Palette }) {
  const { actions, dashboard } = useContext(HostContext);
  const [opened, setOpened] = useState<{ chart: Chart; point?: Point }>();
  const open = opened?.chart === chart ? opened : undefined;
  const point = open?.point;
  const isWhole = open !== undefined && !point;
  const named = [point?.key.label, chart.series.length > 1 && point?.series.name].filter(Boolean).join(", ");

  return (
    <ChartFigure
      chart={chart}
      colours={colours}
      saveFile={actions.saveFile}
      warning={typedWarning(typedIn(dashboard?.unverified ?? [], "chart", index))}
      onOpenPoint={
        dashboard && actions.figureRows && chart.rows !== null ? (one) => setOpened({ chart, point: one }) : undefined
      }
      tools={
        dashboard && (
          <WorkingsButton of={chart.title} open={isWhole} onToggle={() => setOpened(isWhole ? undefined : { chart })} />
        )
      }
    >
      {open && (
        <Workings
          heading={point ? `The rows behind ${named}` : "How this chart was made"}
          figure={{ place: "chart", index, point: point?.origin ?? null }}
          source={chart}
          onClose={() => setOpened(undefined)}
        />
      )}
    </ChartFigure>
  );
}
