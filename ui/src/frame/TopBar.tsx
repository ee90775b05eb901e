import {
  FileCode,
  FileSpreadsheet,
  FileText,
  FolderOpen,
  Globe,
  History,
  type LucideIcon,
  PanelLeft,
  Share,
  Sheet,
  Table,
} from "lucide-react";
import { panesOf } from "../pane/Pane";
import { IconButton } from "../parts/IconButton";
import { Menu } from "../parts/Menu";
import { type PaneName, showPane, usePlace } from "../state/place";
import { report } from "../state/toast";
import type { View } from "../types/View";
import { reveal } from "../workbook/commands";
import { exportAs, saveAsPdf } from "./saving";
import { useWiderThan } from "./useWiderThan";
import "./frame.css";

const ICONS: Record<PaneName, LucideIcon> = { Workbook: Sheet, Data: Table, Script: FileCode, Versions: History };

/** In a narrower window the sidebar takes the place of a pane. */
const NARROWEST_THREE_COLUMNS = 1100;

interface Props {
  view: View | null;
  pane: PaneName | null;
  sidebar: boolean;
}

export function TopBar({ view, pane, sidebar }: Props) {
  const roomForAll = useWiderThan(NARROWEST_THREE_COLUMNS);
  return (
    <header className="top-bar">
      <IconButton
        icon={PanelLeft}
        label={sidebar ? "Hide the sidebar" : "Show the sidebar"}
        onClick={() => usePlace.setState({ sidebar: !sidebar, pane: sidebar || roomForAll ? pane : null })}
      />
      <h1 className="one-line">{view?.name ?? "New analysis"}</h1>
      {view &&
        panesOf(view).map((name) => {
          const Icon = ICONS[name];
          return (
            <button
              key={name}
              type="button"
              className="quiet top-bar-pane"
              title={name}
              aria-pressed={name === pane}
              onClick={() => showPane(name === pane ? null : name)}
            >
              <Icon size={15} /> {name}
            </button>
          );
        })}
      {view && view.version !== null && (
        <Menu
          label="Export"
          face={
            <>
              <Share size={15} /> Export
            </>
          }
          disabled={view.step.type !== "card"}
          items={[
            { icon: FileText, text: "Save as PDF", choose: () => saveAsPdf(view) },
            { icon: Globe, text: "Export HTML, with live charts", choose: () => exportAs(view, "html") },
            { icon: FileSpreadsheet, text: "Excel workbook", choose: () => exportAs(view, "xlsx") },
            { icon: Table, text: "Cleaned data as CSV", choose: () => exportAs(view, "csv") },
            { icon: FileCode, text: "Report as Markdown", choose: () => exportAs(view, "md") },
            { icon: FolderOpen, text: "Show in folder", choose: () => report(() => reveal(view.analysis)) },
          ]}
        />
      )}
    </header>
  );
}
