/** Data may be dropped or pasted anywhere in the window. */

import { FileDown } from "lucide-react";
import { useEffect, useState } from "react";
import { watchDrops } from "../engine";
import { useSession, useStore } from "../state/store";
import { giveData } from "../state/work";
import { NewData } from "./NewData";
import { looksLikeTable } from "./pasted";
import "./intake.css";

export function Intake() {
  const [hovering, setHovering] = useState(false);
  const offered = useStore((state) => state.offered);
  const view = useSession()?.view;
  useEffect(() => watchDrops(setHovering, (paths) => giveData({ type: "files", paths })), []);
  useEffect(() => {
    document.addEventListener("paste", takePaste);
    return () => document.removeEventListener("paste", takePaste);
  }, []);

  if (offered && view) return <NewData data={offered} view={view} />;
  if (!hovering) return null;
  return (
    <div className="drop-veil">
      <FileDown size={36} />
      <p>Drop it anywhere</p>
    </div>
  );
}

/** Home takes any text, and the conversation takes tables. Other fields, and the workbook, keep their own pastes. */
function takePaste(event: ClipboardEvent) {
  const target = event.target instanceof Element ? event.target : null;
  if (target?.closest("input, dialog, .pane, .paste-box")) return;
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (useStore.getState().current === null ? text.trim() !== "" : looksLikeTable(text)) {
    event.preventDefault();
    giveData({ type: "pasted", text });
  }
}
