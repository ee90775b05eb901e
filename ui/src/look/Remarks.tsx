import { formatCount, plural } from "../format";
import { Disclosure } from "../parts/Disclosure";
import type { Column } from "../types/Column";
import type { Look } from "../types/Look";
import type { SetAside } from "../types/SetAside";

/** What the reader left out or noticed, each opening onto the text as written. */
export function Remarks({ look: { changes, columns, contradicted } }: { look: Look }) {
  return (
    <>
      {contradicted.map(({ id, reason }) => (
        <p key={id}>{reason}</p>
      ))}
      {changes.map((change) => (
        <LeftOut key={change.id} change={change} />
      ))}
      {columns.map((column) => column.spellings.length > 0 && <Spellings key={column.name} column={column} />)}
    </>
  );
}

function LeftOut({ change: { step, rows, written } }: { change: SetAside }) {
  const summary = rows > 1 && !step.includes(formatCount(rows)) ? `${step} · ${plural(rows, "row")}` : step;
  if (written.length === 0) return <p className="muted">{summary}</p>;
  return (
    <Disclosure summary={summary}>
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
}

function Spellings({ column: { name, spellings } }: { column: Column }) {
  return (
    <Disclosure summary={`${name} has spellings that differ only by capitals or spaces`}>
      <ul className="look-spellings plain-list">
        {spellings.map((group) => (
          <li key={group[0]}>{group.map((spelling) => `“${spelling}”`).join(", ")}</li>
        ))}
      </ul>
    </Disclosure>
  );
}
