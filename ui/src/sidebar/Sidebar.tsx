import { Plus } from "lucide-react";
import logo from "../../../src-tauri/icons/icon.svg";
import { useStore } from "../state/store";
import { goHome, openAnalysis } from "../state/work";
import { Setup } from "./Setup";
import "./sidebar.css";

export function Sidebar() {
  const analyses = useStore((state) => state.analyses);
  const current = useStore((state) => state.current);
  return (
    <nav className="sidebar" aria-label="Analyses">
      <div className="brand">
        <img src={logo} alt="" width={24} height={24} /> Workings
      </div>
      <button type="button" className="sidebar-new" onClick={goHome}>
        <Plus size={16} /> New analysis
      </button>
      <ul className="plain-list sidebar-list">
        {analyses.map(({ analysis, name }) => (
          <li key={analysis} className="entry">
            <button type="button" aria-current={analysis === current} onClick={() => openAnalysis(analysis)}>
              <span className="one-line">{name}</span>
            </button>
          </li>
        ))}
        {analyses.length === 0 && <li className="sidebar-empty fine-print">Your analyses will be listed here.</li>}
      </ul>
      <Setup />
    </nav>
  );
}
