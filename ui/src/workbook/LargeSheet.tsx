import { columnNameFromNumber } from "@ironcalc/wasm";
import { plural } from "../format";
import { LongTable } from "../parts/LongTable";
import { Notice } from "../parts/Notice";
import { useFetched } from "../parts/useFetched";
import { Working } from "../parts/Working";
import type { ShownCell } from "../types/ShownCell";
import { ask } from "./commands";

/** The rows that columns are measured on. */
const MEASURED_ROWS = 5;
const LETTER_PIXELS = 8.5;
const PADDING_PIXELS = 40;
const WIDEST_PIXELS = 360;

interface Props {
  analysis: string;
  editor: number;
  sheet: string;
}

/** A sheet that is too large to edit, under its first row. Only the rows in view are read. */
export function LargeSheet({ analysis, editor, sheet }: Props) {
  async function read(firstRow: number, rows: number, columns: number) {
    const range = `A${firstRow}:${columnNameFromNumber(columns)}${firstRow + rows - 1}`;
    return (await ask(analysis, { type: "read", editor, sheet, range }, "cells")).rows;
  }
  const { value: start, failure } = useFetched(async () => {
    const { summary } = await ask(analysis, { type: "summary", editor, sheet }, "summary");
    return { ...summary, cells: await read(1, MEASURED_ROWS, summary.columns) };
  });
  if (failure) return <Notice tone="problem" text={failure} />;
  if (!start) return <Working progress={{ text: `Opening ${sheet}`, fraction: null }} />;

  const fetch = async (first: number, count: number) => {
    const rows = await read(first + 2, count, start.columns);
    return rows.map((cells, index) => ({ number: first + 2 + index, cells: cells.map(shown) }));
  };
  return (
    <>
      <LongTable label={sheet} rows={start.rows - 1} columns={columnsOf(start.cells)} fetch={fetch} />
      <p className="workbook-foot">
        With {plural(start.rows - 1, "row")}, this sheet is too large to edit here. Open it in Excel to change it.
      </p>
    </>
  );
}

const shown = (cell: ShownCell) => cell.text || (cell.formula ?? "");

function columnsOf([headings = [], ...rows]: ShownCell[][]) {
  return headings.map((heading, index) => {
    const cells = rows.flatMap((row) => row[index] ?? []);
    const letters = Math.max(...[heading, ...cells].map((cell) => shown(cell).length));
    return {
      heading: heading.text || columnNameFromNumber(index + 1),
      numeric: cells.some((cell) => cell.number !== null),
      width: Math.min(WIDEST_PIXELS, Math.round(letters * LETTER_PIXELS + PADDING_PIXELS)),
    };
  });
}
