import { Plus, Search, Settings } from "lucide-react";
import { useState } from "react";
import logo from "../../../src-tauri/icons/icon.svg";
import { openSettings } from "../settings/commands";
import { renameAnalysis, trashAnalysis } from "../state/analyses";
import { useStore } from "../state/store";
import { goHome, openAnalysis } from "../state/work";
import { Chats } from "./Chats";
import { Entry } from "./Entry";
import { Setup } from "./Setup";
import { search } from "./search";
import "./sidebar.css";

export function Sidebar() {
  const { analyses, current, sessions } = useStore();
  const [words, setWords] = useState("");
  const found = search(analyses, words);
  return (
    <nav className="sidebar" aria-label="Analyses">
      <div className="brand">
        <img src={logo} alt="" width={24} height={24} /> Workings
      </div>
      <button type="button" className="sidebar-action" onClick={goHome}>
        <Plus size={16} /> New analysis
      </button>
      {analyses.length > 0 && (
        <label className="sidebar-search">
          <Search size={15} />
          <input aria-label="Search" placeholder="Search" value={words} onChange={(e) => setWords(e.target.value)} />
        </label>
      )}
      <ul className="plain-list sidebar-list">
        {found.map(({ analysis, name }) => {
          const session = sessions[analysis];
          return (
            <li key={analysis}>
              <Entry
                name={name}
                current={analysis === current}
                busy={analysis !== current && Boolean(session?.progress)}
                onOpen={() => openAnalysis(analysis)}
                onRename={(name) => renameAnalysis(analysis, name)}
                onTrash={() => trashAnalysis(analysis, name)}
              />
              {analysis === current && session?.view && <Chats view={session.view} />}
            </li>
          );
        })}
        {found.length === 0 && (
          <li className="sidebar-empty fine-print">
            {analyses.length === 0 ? "No analyses yet." : "Nothing matches that."}
          </li>
        )}
      </ul>
      <Setup />
      <button type="button" className="quiet sidebar-action" onClick={openSettings}>
        <Settings size={16} /> Settings
      </button>
    </nav>
  );
}
