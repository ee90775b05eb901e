import { LoaderCircle, Plus, Search, Settings } from "lucide-react";
import { useState } from "react";
import logo from "../../../src-tauri/icons/icon.svg";
import { request } from "../engine";
import { openSettings } from "../settings/commands";
import { renameAnalysis, trashAnalysis } from "../state/analyses";
import { STARTING, useStore } from "../state/store";
import { report } from "../state/toast";
import { goHome, openAnalysis } from "../state/work";
import type { Transcript } from "../types/Transcript";
import { Chats, FoundChats } from "./Chats";
import { Entry } from "./Entry";
import { Setup } from "./Setup";
import { search } from "./search";
import "./sidebar.css";

export function Sidebar() {
  const { analyses, current, sessions } = useStore();
  const [words, setWords] = useState("");
  const [transcripts, setTranscripts] = useState<Transcript[]>([]);
  const readChats = () => report(async () => setTranscripts(await request({ type: "transcripts" }, "transcripts")));
  const found = search(analyses, transcripts, words);
  const searching = words.trim() !== "";
  const starting = sessions[STARTING];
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
          <input
            aria-label="Search"
            placeholder="Search"
            value={words}
            onFocus={readChats}
            onChange={(event) => setWords(event.target.value)}
            onKeyDown={({ key }) => key === "Escape" && setWords("")}
          />
        </label>
      )}
      <ul className="plain-list sidebar-list">
        {starting && (
          <li className="entry">
            <button
              type="button"
              aria-current={current === STARTING}
              onClick={() => useStore.setState({ current: STARTING })}
            >
              <span className="one-line">{starting.glance?.file ?? "Reading your data"}</span>
              <LoaderCircle size={13} className="spinner" />
            </button>
          </li>
        )}
        {found.map(({ analysis, name, chats }) => {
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
              <FoundChats analysis={analysis} chats={chats} />
              {!searching && analysis === current && session?.view && <Chats view={session.view} />}
            </li>
          );
        })}
        {found.length === 0 && !starting && (
          <li className="sidebar-empty fine-print">{searching ? "Nothing matches that." : "No analyses yet."}</li>
        )}
      </ul>
      <Setup />
      <button type="button" className="quiet sidebar-action" onClick={openSettings}>
        <Settings size={16} /> Settings
      </button>
    </nav>
  );
}
