import { useState } from "react";
import type { Confidence } from "../types/Confidence";
import type { Dashboard } from "../types/Dashboard";
import type { Finding } from "../types/Finding";
import { Marked, TypedWarning, typedIn } from "./unverified";
import { RestsOn, Workings } from "./Workings";

const CONFIDENCE: Record<Confidence, string> = {
  high: "High confidence",
  medium: "Medium confidence",
  low: "Low confidence",
};

function Item({ finding, index, typed }: { finding: Finding; index: number; typed: string[] }) {
  const [open, setOpen] = useState(false);
  return (
    <li className="finding">
      <p>
        <Marked text={finding.text} typed={typed} />
      </p>
      <TypedWarning typed={typed} />
      <p className="figure-foot">
        <span className="confidence" data-level={finding.confidence}>
          <i />
          <i />
          <i />
          {CONFIDENCE[finding.confidence]}
        </span>
        <RestsOn source={finding} of={finding.text} open={open} onToggle={() => setOpen(!open)} />
      </p>
      {open && (
        <Workings
          heading="How this finding was made"
          figure={{ place: "finding", index, point: null }}
          source={finding}
          onClose={() => setOpen(false)}
        />
      )}
    </li>
  );
}

export function Findings({ dashboard: { findings, unverified } }: { dashboard: Dashboard }) {
  if (findings.length === 0) return null;
  return (
    <section className="findings">
      <h3 className="chart-title">Findings</h3>
      <ul>
        {findings.map((finding, index) => (
          <Item key={index} finding={finding} index={index} typed={typedIn(unverified, "finding", index)} />
        ))}
      </ul>
    </section>
  );
}
