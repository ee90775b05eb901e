/** The whole of a table as it was read, before any change by the script. */

import { useState } from "react";
import { query } from "../engine";
import { plural } from "../format";
import { kindLabel } from "../look/kinds";
import { LongTable } from "../parts/LongTable";
import { useFetched } from "../parts/useFetched";
import type { Column } from "../types/Column";
import type { TableView } from "../types/TableView";
import type { View } from "../types/View";
import { Distribution } from "./Distribution";

export function DataPane({ view: { analysis, tables } }: { view: View }) {
  const [chosen, setChosen] = useState<string>();
  const table = tables.find(({ name }) => name === chosen) ?? tables[0];
  if (!table) return null;
  return (
    <>
      <header className="pane-bar">
        {tables.length > 1 ? (
          <select aria-label="Table" value={table.name} onChange={(event) => setChosen(event.target.value)}>
            {tables.map(({ name }) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </select>
        ) : (
          <h2 className="one-line">{table.files.join(", ")}</h2>
        )}
        <p className="fine-print one-line">{plural(table.look.rows, "row")}, as read, before any change</p>
      </header>
      <WholeTable key={JSON.stringify(table)} analysis={analysis} table={table} />
    </>
  );
}

function widthOf({ name, examples }: Column): number {
  const letters = Math.max(name.length, ...examples.map((example) => example.length));
  return Math.min(260, Math.max(112, 28 + letters * 7.5));
}

function WholeTable({ analysis, table: { name: table, look } }: { analysis: string; table: TableView }) {
  const { value: distributions } = useFetched(() => query(analysis, { type: "distributions", table }, "distributions"));
  const columns = look.columns.map((column, index) => ({
    numeric: column.kind === "number",
    width: widthOf(column),
    heading: (
      <div className="column-heading">
        <strong className="one-line" title={column.name}>
          {column.name}
        </strong>
        <Distribution bars={distributions?.[index] ?? []} />
        <span className="one-line">{column.blanks > 0 ? plural(column.blanks, "blank") : kindLabel(column)}</span>
      </div>
    ),
  }));

  async function fetch(offset: number, limit: number) {
    const page = await query(analysis, { type: "tableRows", table, page: { offset, limit } }, "rows");
    return (page?.rows ?? []).map(({ number, before }) => ({ number: number ?? 0, cells: before ?? [] }));
  }

  return <LongTable label={`Every row of ${table}`} rows={look.rows} columns={columns} fetch={fetch} />;
}
