/** What opens beside the conversation. */

import { X } from "lucide-react";
import { useState } from "react";
import { Script } from "../card/Script";
import { IconButton } from "../parts/IconButton";
import { PANES, type PaneName, showPane } from "../state/place";
import type { View } from "../types/View";
import { WorkbookPane } from "../workbook/WorkbookPane";
import { DataPane } from "./DataPane";
import { Versions } from "./Versions";
import "./pane.css";

/** Those that have something to show. */
export function panesOf({ version, script }: View): PaneName[] {
  const has = { Workbook: version !== null, Data: true, Script: script !== null, Versions: version !== null };
  return PANES.filter((name) => has[name]);
}

interface Props {
  name: PaneName;
  view: View;
  busy: boolean;
}

export function Pane({ name, view, busy }: Props) {
  // Once opened, the workbook stays behind the others, since its undo history lives in it.
  const [workbookOpened, setWorkbookOpened] = useState(false);
  if (name === "Workbook" && !workbookOpened) setWorkbookOpened(true);

  return (
    <section className="pane" aria-label={name}>
      <IconButton icon={X} label={`Close: ${name}`} className="quiet pane-close" onClick={() => showPane(null)} />
      {workbookOpened && (
        <div className="pane-body" inert={name !== "Workbook"}>
          <WorkbookPane analysis={view.analysis} version={view.version} />
        </div>
      )}
      {name !== "Workbook" && (
        <div className="pane-body">
          {name === "Data" && <DataPane view={view} />}
          {name === "Versions" && <Versions key={view.version} analysis={view.analysis} busy={busy} />}
          {name === "Script" && (
            <>
              <header className="pane-bar">
                <h2>analysis.py</h2>
                <p className="fine-print one-line">The script behind every number</p>
              </header>
              <Script text={view.script ?? ""} />
            </>
          )}
        </div>
      )}
    </section>
  );
}
