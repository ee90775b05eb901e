import { useMemo, useRef, useState } from "react";
import { sharedPalette } from "../charts/palette";
import { useSame } from "../charts/useSame";
import type { Chart } from "../types/Chart";
import type { Dashboard } from "../types/Dashboard";
import { Answer } from "./Answer";
import { type CardActions, HostContext } from "./actions";
import { CardChart } from "./CardChart";
import { Findings } from "./Findings";
import { KeyFigures } from "./KeyFigures";
import { Ledger } from "./Ledger";
import { usePlaceKept } from "./usePlaceKept";
import "./card.css";
import "./ledger.css";
import "./print.css";

interface Props {
  /** Null until the run has finished. */
  dashboard: Dashboard | null;
  /** The charts computed so far, shown until there is a dashboard. */
  charts?: Chart[];
  running?: boolean;
  /** `analysis.py`, so that figures open onto their lines. */
  script?: string | null;
  actions?: CardActions;
}

export function Card({ dashboard: given, charts: streamed = [], running = false, script = null, actions = {} }: Props) {
  const dashboard = useSame(given);
  const charts = dashboard?.charts ?? streamed;
  const colours = useMemo(() => sharedPalette(charts), [charts]);
  const card = useRef<HTMLElement>(null);
  usePlaceKept(card);

  // Kept here so that a change stays open, and its switch keeps the focus, through the run that the switch starts.
  const switched = useRef<string>(null);
  const [opened, setOpened] = useState<string[]>([]);
  const toggle = (id: string) =>
    setOpened(opened.includes(id) ? opened.filter((other) => other !== id) : [...opened, id]);

  return (
    <HostContext.Provider value={{ actions, script, dashboard, switched }}>
      <article ref={card} className="dashboard" aria-label="Results" aria-busy={running}>
        {dashboard && (
          <>
            <Answer dashboard={dashboard} />
            <KeyFigures dashboard={dashboard} />
            <Ledger dashboard={dashboard} opened={opened} onToggle={toggle} />
          </>
        )}
        {charts.map((chart, index) => (
          <CardChart key={index} chart={chart} index={index} colours={colours} />
        ))}
        {running && !dashboard && <div className="dashboard-pending" />}
        {dashboard && <Findings dashboard={dashboard} />}
      </article>
    </HostContext.Provider>
  );
}
