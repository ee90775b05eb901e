import { columnNameFromNumber } from "@ironcalc/wasm";
import { useCallback, useEffect, useState } from "react";
import { asProblem } from "../engine";
import { plural } from "../format";
import { LongTable } from "../parts/LongTable";
import { Notice } from "../parts/Notice";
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
  const [start, setStart] = useState<{ rows: number; cells: ShownCell[][] }>();
  const [problem, setProblem] = useState<string>();

  const read = useCallback(
    async (firstRow: number, rows: number, columns: number) => {
      const range = `A${firstRow}:${columnNameFromNumber(columns)}${firstRow + rows - 1}`;
      return (await ask(analysis, { type: "read", editor, sheet, range }, "cells")).rows;
    },
    [analysis, editor, sheet],
  );

  useEffect(() => {
    ask(analysis, { type: "summary", editor, sheet }, "summary")
      .then(async ({ summary }) =>
        setStart({ rows: summary.rows, cells: await read(1, MEASURED_ROWS, summary.columns) }),
      )
      .catch((thrown) => setProblem(asProblem(thrown).message));
  }, [analysis, editor, sheet, read]);

  const width = start?.cells[0]?.length ?? 0;
  const fetch = useCallback(
    async (first: number, count: number) => {
      const rows = await read(first + 2, count, width);
      return rows.map((cells, index) => ({ number: first + 2 + index, cells: cells.map(shown) }));
    },
    [read, width],
  );

  if (problem) return <Notice tone="problem" text={problem} />;
  if (!start) return <Working progress={{ text: `Opening ${sheet}`, fraction: null }} />;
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
