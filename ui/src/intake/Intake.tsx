/** Data may be dropped or pasted anywhere in the window. */

import { FileDown } from "lucide-react";
import { useEffect, useState } from "react";
import { watchDrops } from "../engine";
import { useStore } from "../state/store";
import { start } from "../state/work";
import { looksLikeTable } from "./pasted";
import "./intake.css";

export function Intake() {
  const [hovering, setHovering] = useState(false);
  useEffect(() => watchDrops(setHovering, (paths) => start({ type: "files", paths })), []);
  useEffect(() => {
    document.addEventListener("paste", takePaste);
    return () => document.removeEventListener("paste", takePaste);
  }, []);

  if (!hovering) return null;
  return (
    <div className="drop-veil">
      <FileDown size={36} />
      <p>Drop it anywhere</p>
    </div>
  );
}

function takePaste(event: ClipboardEvent) {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  const field = event.target instanceof Element && event.target.closest("input, textarea");
  const onHome = useStore.getState().current === null;
  if (onHome && !field ? text.trim() !== "" : looksLikeTable(text)) {
    event.preventDefault();
    void start({ type: "pasted", text });
  }
}
