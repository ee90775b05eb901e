import { formatCount, plural } from "../format";
import { Disclosure } from "../parts/Disclosure";
import type { Column } from "../types/Column";
import type { Look } from "../types/Look";
import type { SetAside } from "../types/SetAside";

/** A wide table may have a remark on every column, which would push the question out of sight. */
const IN_SIGHT = 3;

/** What the reader left out or noticed, each opening onto the text as written. */
export function Remarks({ look: { changes, columns, contradicted } }: { look: Look }) {
  const remarks = [
    ...contradicted.map(({ id, reason }) => <p key={`unused ${id}`}>{reason}</p>),
    ...changes.map((change) => <LeftOut key={`change ${change.id}`} change={change} />),
    ...columns
      .filter((column) => column.spellings.length > 0)
      .map((column) => <Spellings key={`spellings ${column.name}`} column={column} />),
  ];
  if (remarks.length <= IN_SIGHT + 1) return remarks;
  return (
    <>
      {remarks.slice(0, IN_SIGHT)}
      <Disclosure summary={`${formatCount(remarks.length - IN_SIGHT)} more notes on how it was read`}>
        <div className="look-more">{remarks.slice(IN_SIGHT)}</div>
      </Disclosure>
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
