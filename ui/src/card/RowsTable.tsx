import { ChevronLeft, ChevronRight } from "lucide-react";
import { useContext, useState } from "react";
import { formatCount, plural } from "../format";
import { Scroller } from "../parts/Scroller";
import { useFetched } from "../parts/useFetched";
import type { Page } from "../types/Page";
import type { Row } from "../types/Row";
import type { Rows } from "../types/Rows";
import { HostContext } from "./actions";

const PAGE = 50;

function RowCell({ row, column }: { row: Row; column: number }) {
  const [before, after] = [row.before?.[column], row.after?.[column]];
  if (before === undefined || after === undefined || before === after) return <td>{before ?? after}</td>;
  return (
    <td className="edited">
      <del>{before || "blank"}</del> → <ins>{after || "blank"}</ins>
    </td>
  );
}

function Table({ rows, columns }: Rows) {
  // What was edited comes first, so that it is seen without scrolling sideways.
  const isEdited = (column: number) =>
    rows.some((row) => row.before && row.after && row.before[column] !== row.after[column]);
  const order = [...columns.keys()].sort((a, b) => Number(isEdited(b)) - Number(isEdited(a)));
  return (
    <Scroller label="Rows">
      <table className="figures-table rows-table">
        <thead>
          <tr>
            <th scope="col">Row in file</th>
            {order.map((column) => (
              <th key={column} scope="col">
                {columns[column]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              <th scope="row">{row.number === null ? "new" : [row.file, row.number].filter(Boolean).join(", ")}</th>
              {order.map((column) => (
                <RowCell key={column} row={row} column={column} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

/** Rows of the user's file, a page at a time. */
export function RowsTable({ load }: { load(page: Page): Promise<Rows | null> }) {
  const [offset, setOffset] = useState(0);
  const [last, setLast] = useState<Rows | null>(null);
  const { dashboard } = useContext(HostContext);
  const { value, failure } = useFetched(() => load({ offset, limit: PAGE }), [offset, dashboard]);
  if (failure) return <p role="alert">{failure}</p>;

  // The last page stays while the next one loads, so that the buttons stay under the pointer.
  const page = value === undefined ? last : value;
  if (!page) return <p className="muted">{value === null ? "These rows were not recorded." : "Fetching the rows…"}</p>;
  const end = offset + page.rows.length;
  const turn = (pages: number) => {
    setLast(page);
    setOffset(offset + pages * PAGE);
  };
  return (
    <div>
      {page.rows.length > 0 && <Table {...page} />}
      <p className="rows-pages">
        {page.rows.length < page.total &&
          page.rows.length > 0 &&
          `${formatCount(offset + 1)} to ${formatCount(end)} of `}
        {plural(page.total, "row")}
        {page.available < page.total && `; ${formatCount(page.available)} can be shown`}
        {page.available > PAGE && (
          <>
            <button
              type="button"
              className="small"
              aria-label="Earlier rows"
              disabled={offset === 0}
              onClick={() => turn(-1)}
            >
              <ChevronLeft size={14} aria-hidden="true" />
            </button>
            <button
              type="button"
              className="small"
              aria-label="Later rows"
              disabled={end >= page.available}
              onClick={() => turn(1)}
            >
              <ChevronRight size={14} aria-hidden="true" />
            </button>
          </>
        )}
      </p>
    </div>
  );
}
