import { formatCount, plural } from "../format";
import type { SetAside } from "../types/SetAside";

/** What the reader left out, each opening onto its text as written. */
export function SetAsideList({ changes }: { changes: SetAside[] }) {
  if (changes.length === 0) return null;
  return (
    <div className="look-aside">
      {changes.map(({ id, step, rows, written }) => (
        <details key={id}>
          <summary>
            {step} <span className="muted">· {plural(rows, "row")}</span>
          </summary>
          <dl>
            {written.map(({ row, text }) => (
              <div key={`${row} ${text}`}>
                <dt className="muted">Row {formatCount(row)}</dt>
                <dd>{text}</dd>
              </div>
            ))}
          </dl>
        </details>
      ))}
    </div>
  );
}
