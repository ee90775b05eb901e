import { formatCount, plural } from "../format";
import { Disclosure } from "../parts/Disclosure";
import type { SetAside } from "../types/SetAside";

/** What the reader left out, each opening onto its text as written. */
export function SetAsideList({ changes }: { changes: SetAside[] }) {
  return changes.map(({ id, step, rows, written }) => {
    const summary = rows > 0 ? `${step} · ${plural(rows, "row")}` : step;
    if (written.length === 0) {
      return (
        <p key={id} className="muted">
          {summary}
        </p>
      );
    }
    return (
      <Disclosure key={id} summary={summary}>
        <dl>
          {written.map(({ row, text }) => (
            <div key={`${row} ${text}`}>
              <dt className="muted">Row {formatCount(row)}</dt>
              <dd>{text}</dd>
            </div>
          ))}
        </dl>
      </Disclosure>
    );
  });
}
