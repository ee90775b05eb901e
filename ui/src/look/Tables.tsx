/** The start of the conversation: each table's first look, and how it was read. */

import { SlidersHorizontal } from "lucide-react";
import { Fragment, useState } from "react";
import type { Action } from "../types/Action";
import type { Look } from "../types/Look";
import type { View } from "../types/View";
import { Corrections } from "./Corrections";
import { FirstLook } from "./FirstLook";
import { Answered, Guesses } from "./Guesses";

interface Props {
  view: View;
  folded: boolean;
  busy: boolean;
  act: (action: Action) => void;
}

export function Tables({ view, folded, busy, act }: Props) {
  const [correcting, setCorrecting] = useState<string | null>(null);
  const corrected = view.tables.find((table) => table.name === correcting);
  const step = view.step.type;
  // Several tables may be sheets of one file.
  const titleOf = (files: string[], { sheet }: Look) =>
    [files.join(", "), view.tables.length > 1 && sheet].filter(Boolean).join(" · ");
  return (
    <>
      {view.tables.map(({ name, files, look }, position) => (
        <Fragment key={name}>
          <FirstLook title={titleOf(files, look)} look={look} folded={folded}>
            <button type="button" className="quiet small" disabled={busy} onClick={() => setCorrecting(name)}>
              <SlidersHorizontal size={14} /> Not read right? Correct it
            </button>
          </FirstLook>
          {position === 0 && step !== "sheet" && view.oneRow && <p>{view.oneRow}</p>}
        </Fragment>
      ))}
      {corrected && <Corrections table={corrected} act={act} onClose={() => setCorrecting(null)} />}
      <Answered view={view} act={act} />
      {/* Once there is a card they stand beside it, and while a question is open they would only distract. */}
      {(step === "question" || step === "plan") && <Guesses view={view} act={act} />}
    </>
  );
}
