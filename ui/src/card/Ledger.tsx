import { formatCount, plural } from "../format";
import type { Dashboard } from "../types/Dashboard";

function Remarks({ heading, texts }: { heading: string; texts: string[] }) {
  if (texts.length === 0) return null;
  return (
    <div className="ledger-part">
      <h4>{heading}</h4>
      <ul>
        {texts.map((text) => (
          <li key={text}>{text}</li>
        ))}
      </ul>
    </div>
  );
}

/** What the answer rests on: the rows used, what was changed, and what to keep in mind. */
export function Ledger({ dashboard }: { dashboard: Dashboard }) {
  const { rowsUsed, rowsTotal, changes } = dashboard;
  return (
    <section className="ledger">
      <h3 className="dashboard-heading">
        Based on {formatCount(rowsUsed)} of {plural(rowsTotal, "row")}
      </h3>
      <Remarks heading="Changes" texts={changes.map((change) => `${change.step} (${plural(change.rows, "row")})`)} />
      <Remarks heading="Caveats" texts={dashboard.caveats} />
      <Remarks heading="Assumed" texts={dashboard.assumptions} />
    </section>
  );
}
