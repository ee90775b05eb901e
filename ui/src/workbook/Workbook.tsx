import { type ReactNode, useState } from "react";
import { Notice } from "../parts/Notice";
import { Segments } from "../parts/Segments";
import type { Editing, Saving } from "./editing";
import { LargeSheet } from "./LargeSheet";
import { OpenMentioned } from "./OpenMentioned";
import { Spreadsheet } from "./Spreadsheet";
import { useEditing } from "./useEditing";

/** No sheet can have this name, since it is longer than Excel allows. */
const EDITABLE = "Chart tables and the other sheets";

const SAVING: Record<Saving["state"], string> = { saved: "Saved", saving: "Saving…", failed: "Not saved" };

interface Props {
  analysis: string;
  version: number | null;
  opening: ReactNode;
}

export default function Workbook({ analysis, version, opening }: Props) {
  const { editing, problem, saving, kept, forgetKept, reopen } = useEditing(analysis, version);
  const keptText = `The workbook changed while you were editing it. This is the new one, and yours is kept as ${kept}.`;
  const retry = (again: () => void) => (
    <button type="button" className="small" onClick={again}>
      Try again
    </button>
  );
  return (
    <>
      {kept && (
        <Notice tone="info" text={keptText} onDismiss={forgetKept}>
          <OpenMentioned analysis={analysis} text={keptText} />
        </Notice>
      )}
      {saving.state === "failed" && (
        <Notice tone="problem" text={`Your last edits are not saved. ${saving.why}`}>
          {editing && retry(() => editing.retry())}
        </Notice>
      )}
      {problem && (
        <Notice tone="problem" text={problem}>
          {retry(reopen)}
        </Notice>
      )}
      {editing ? <Sheets key={editing.opened.editor} editing={editing} saving={saving} /> : !problem && opening}
    </>
  );
}

function Sheets({ editing, saving }: { editing: Editing; saving: Saving }) {
  const { large, partial, editor } = editing.opened;
  const [shown, setShown] = useState(large[0] ?? EDITABLE);
  return (
    <>
      {large.length > 0 && (
        <Segments label="Sheets" choices={[...large, EDITABLE]} chosen={shown} onChoose={setShown} />
      )}
      {shown === EDITABLE ? (
        <>
          {partial && (
            <Notice
              tone="info"
              text="Some formulas read a sheet that is too large for this editor, so their results here are not right. Excel computes them."
            />
          )}
          <Spreadsheet model={editing.model} />
          <p className="workbook-foot">
            <span>
              Charts show in Excel. A new run replaces the sheets it made, and keeps the ones you add.
              <span className="workbook-keys"> F6 leaves the grid.</span>
            </span>
            <span className="workbook-saving" role="status">
              {SAVING[saving.state]}
            </span>
          </p>
        </>
      ) : (
        <LargeSheet key={shown} analysis={editing.analysis} editor={editor} sheet={shown} />
      )}
    </>
  );
}
