import { ClipboardPaste, Coffee, FileSpreadsheet, FolderOpen, Lock } from "lucide-react";
import { useState } from "react";
import { chooseData } from "../intake/choose";
import { Notice } from "../parts/Notice";
import { useStore } from "../state/store";
import { start } from "../state/work";
import { Earlier } from "./Earlier";
import { PasteBox } from "./PasteBox";
import "./home.css";

export function Home() {
  const problem = useStore((state) => state.homeProblem);
  const [pasting, setPasting] = useState(false);

  return (
    <main className="home">
      <div className="home-column">
        <header>
          <h1>What is in your spreadsheet?</h1>
          <p className="muted">Get a clear answer, with charts, and the workings behind every number.</p>
        </header>
        {problem && <Notice tone="problem" text={problem.message} />}
        {pasting ? (
          <PasteBox onCancel={() => setPasting(false)} />
        ) : (
          <section className="drop-zone" aria-label="Your data">
            <FileSpreadsheet size={34} />
            <div>
              <h2>Drop a file here</h2>
              <p className="fine-print">Excel, CSV and most other exports</p>
            </div>
            <div className="row">
              <button type="button" className="primary" onClick={chooseData}>
                <FolderOpen size={16} /> Choose a file
              </button>
              <button type="button" onClick={() => setPasting(true)}>
                <ClipboardPaste size={16} /> Paste a table
              </button>
            </div>
          </section>
        )}
        <div className="home-aside">
          <p className="fine-print">
            <Lock size={14} /> Your original file is never changed.
          </p>
          <button type="button" className="quiet home-sample" onClick={() => start({ type: "sample" })}>
            <Coffee size={16} /> Try the sample: a year at a café
          </button>
        </div>
        <Earlier />
      </div>
    </main>
  );
}
