import { rowsUsedText } from "../format";
import type { Dashboard } from "../types/Dashboard";
import { ChangeItem } from "./ChangeItem";

function Remarks({ heading, texts }: { heading: string; texts: string[] }) {
  if (texts.length === 0) return null;
  return (
    <div className="ledger-part">
      <h4>{heading}</h4>
      <ul>
        {texts.map((text, index) => (
          <li key={index} className="remark">
            {text}
          </li>
        ))}
      </ul>
    </div>
  );
}

interface Props {
  dashboard: Dashboard;
  /** The ids of the changes that are open. */
  opened: string[];
  onToggle(id: string): void;
}

/** What the answer rests on: the rows used, what was changed, and what to keep in mind. */
export function Ledger({ dashboard, opened, onToggle }: Props) {
  const { rowsUsed, rowsTotal, changes, caveats, assumptions, notes } = dashboard;
  const rows = rowsTotal > 0 ? rowsUsedText(rowsUsed, rowsTotal) : null;
  if (!rows && [changes, caveats, assumptions, notes].every((list) => list.length === 0)) return null;
  return (
    <section className="ledger">
      <h3>
        {rows ?? "What this rests on"}
        {rows && changes.length === 0 && <span className="muted"> · Nothing was changed</span>}
      </h3>
      {changes.length > 0 && (
        <div className="ledger-part">
          <h4>Changes</h4>
          <ul>
            {changes.map((change, index) => (
              <ChangeItem
                key={index}
                change={change}
                open={opened.includes(change.id)}
                onToggle={() => onToggle(change.id)}
              />
            ))}
          </ul>
        </div>
      )}
      <Remarks heading="Caveats" texts={caveats} />
      <Remarks heading="Assumed" texts={assumptions} />
      <Remarks heading="Notes" texts={notes} />
    </section>
  );
}
