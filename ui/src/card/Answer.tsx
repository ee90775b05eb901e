import { useState } from "react";
import type { Dashboard } from "../types/Dashboard";
import { Marked, TypedWarning, typedIn } from "./unverified";
import { RestsOn, Workings } from "./Workings";

/** A longer answer is set as a paragraph and not as a headline. */
const HEADLINE = 170;

export function Answer({ dashboard: { answer, answerSource, unverified } }: { dashboard: Dashboard }) {
  const [open, setOpen] = useState(false);
  if (!answer) return null;
  const typed = typedIn(unverified, "answer");
  return (
    <header className="answer">
      <h2 className={answer.length > HEADLINE ? "dashboard-answer long" : "dashboard-answer"}>
        <Marked text={answer} typed={typed} />
      </h2>
      <TypedWarning typed={typed} />
      <p className="figure-foot">
        <RestsOn source={answerSource} of="the answer" open={open} onToggle={() => setOpen(!open)} />
      </p>
      {open && (
        <Workings
          heading="How the answer was made"
          figure={{ place: "answer", index: 0, point: null }}
          source={answerSource}
          onClose={() => setOpen(false)}
        />
      )}
    </header>
  );
}
