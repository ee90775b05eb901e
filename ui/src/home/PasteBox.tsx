import { useState } from "react";
import { focus } from "../parts/focus";
import { start } from "../state/work";

export function PasteBox({ onCancel }: { onCancel: () => void }) {
  const [text, setText] = useState("");
  return (
    <section className="paste-box panel stack">
      <label htmlFor="pasted">Copy the cells in your spreadsheet, with their headings, and paste them here.</label>
      <textarea id="pasted" ref={focus} wrap="off" value={text} onChange={(event) => setText(event.target.value)} />
      <div className="row">
        <button
          type="button"
          className="primary"
          disabled={!text.trim()}
          onClick={() => start({ type: "pasted", text })}
        >
          Use this table
        </button>
        <button type="button" className="quiet" onClick={onCancel}>
          Cancel
        </button>
      </div>
    </section>
  );
}
