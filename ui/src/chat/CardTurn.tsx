/** The card, wired to the engine, with its plan above it and the ways on below it. */

import { CalendarPlus, FileText, Globe, Sheet } from "lucide-react";
import { useLayoutEffect, useRef } from "react";
import type { CardActions } from "../card/actions";
import { Card } from "../card/Card";
import { query } from "../engine";
import { exportAs, saveAsPdf, savePicture } from "../frame/saving";
import { chooseData } from "../intake/choose";
import { Guesses } from "../look/Guesses";
import { Working } from "../parts/Working";
import { showPane } from "../state/place";
import type { Session } from "../state/session";
import type { Action } from "../types/Action";
import type { Message } from "../types/Message";
import type { View } from "../types/View";
import { PlanOutcome } from "./PlanOutcome";
import { Enclosures, Wording } from "./Turn";

interface Props {
  view: View;
  session: Session;
  /** The message that reported the card's run. */
  report: Message | undefined;
  last: boolean;
  act: (action: Action) => void;
}

export function CardTurn({ view, session: { charts, progress, action }, report, last, act }: Props) {
  const { analysis, dashboard, plan } = view;
  const running = view.step.type === "running";
  const actions: CardActions = {
    saveFile: savePicture,
    changeRows: (change, page) => query(analysis, { type: "changeRows", change, page }, "rows"),
    figureRows: (figure, page) => query(analysis, { type: "figureRows", figure, page }, "rows"),
    worth: (change) => query(analysis, { type: "changeWorth", change }, "worth"),
    switchChange: (change, on) => act({ type: "switch", change, on }),
  };

  // The card empties while a switch takes effect. Holding its height keeps the user's place in it.
  const turn = useRef<HTMLDivElement>(null);
  const switching = progress !== null && action?.type === "switch";
  useLayoutEffect(() => {
    if (turn.current) turn.current.style.minHeight = switching ? `${turn.current.offsetHeight}px` : "";
  }, [switching]);

  // The answer is left to the card, which also stays true through later runs.
  const more = report?.version === view.version && report.text.replace(dashboard?.answer ?? "", "").trim();
  const typedIn = (text: string) => report?.unverified.filter((number) => text.includes(number.text)) ?? [];
  return (
    <div ref={turn} className={last ? "card-turn card-turn-last stack" : "card-turn stack"}>
      <p className="print-title printed muted">{view.name}</p>
      {running && progress && <Working progress={progress} />}
      {!running && report && more && <Wording message={{ ...report, text: more, unverified: typedIn(more) }} />}
      {!running && plan && <PlanOutcome plan={plan} />}
      {!running && <Guesses view={view} act={act} />}
      <Card dashboard={dashboard} charts={charts} running={running} script={view.script} actions={actions} />
      {!running && (
        <div className="after-card row">
          <button type="button" onClick={() => showPane("Workbook")}>
            <Sheet size={15} /> Open the workbook
          </button>
          <button type="button" onClick={() => saveAsPdf(view)}>
            <FileText size={15} /> Save as PDF
          </button>
          <button type="button" onClick={() => exportAs(view, "html")}>
            <Globe size={15} /> Export HTML
          </button>
          <button type="button" onClick={chooseData}>
            <CalendarPlus size={15} /> Use a newer file
          </button>
        </div>
      )}
      {!running && report && <Enclosures analysis={analysis} message={report} latest={last && !progress} act={act} />}
    </div>
  );
}
