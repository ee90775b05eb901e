/** A table of any length. Only the rows in sight are fetched and drawn. */

import { type ReactNode, useEffect, useRef, useState } from "react";
import { formatCount } from "../format";
import { Notice } from "./Notice";
import { type FetchRows, useRows } from "./useRows";
import "./long-table.css";

const ROW_HEIGHT = 30;
/** WebKit cannot lay out much more than twice this, so a longer table scrolls on a smaller scale. */
const TALLEST = 16_000_000;

interface LongColumn {
  heading: ReactNode;
  numeric: boolean;
  /** In pixels. Fixed, so that columns stay still as rows pass. */
  width: number;
}

interface Props {
  label: string;
  rows: number;
  columns: LongColumn[];
  /** Called with pages as they come into sight. Give the table a new `key` when its data changes. */
  fetch: FetchRows;
}

export function LongTable({ label, rows, columns, fetch }: Props) {
  const scroller = useRef<HTMLElement>(null);
  const head = useRef<HTMLTableSectionElement>(null);
  const [fitting, setFitting] = useState(0);
  const [scrolled, setScrolled] = useState(0);
  const beyond = Math.max(0, rows - fitting);
  const travel = Math.min(beyond * ROW_HEIGHT, TALLEST);
  const first = travel === 0 ? 0 : Math.min(beyond, Math.round((scrolled / travel) * beyond));
  const count = Math.min(fitting + 1, rows - first);
  const { rowAt, failure } = useRows(fetch, first, count);

  useEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const room = () => element.clientHeight - (head.current?.offsetHeight ?? 0);
    const observer = new ResizeObserver(() => setFitting(Math.max(1, Math.floor(room() / ROW_HEIGHT))));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  // On the smaller scale one notch of the wheel would skip rows unseen.
  useEffect(() => {
    const element = scroller.current;
    const scale = travel / (beyond * ROW_HEIGHT);
    if (!element || !(scale < 1)) return;
    const slowly = (event: WheelEvent) => {
      event.preventDefault();
      element.scrollBy(event.deltaX, Math.sign(event.deltaY) * Math.ceil(Math.abs(event.deltaY) * scale));
    };
    element.addEventListener("wheel", slowly, { passive: false });
    return () => element.removeEventListener("wheel", slowly);
  }, [travel, beyond]);

  if (failure) return <Notice tone="problem" text={failure} />;
  const numberWidth = 28 + 8 * formatCount(rows).length;
  const width = columns.reduce((sum, column) => sum + column.width, numberWidth);
  return (
    <section
      ref={scroller}
      className="long-table"
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must reach what scrolls
      tabIndex={0}
      onScroll={(event) => setScrolled(event.currentTarget.scrollTop)}
    >
      <div style={{ height: `calc(100cqh + ${travel}px)`, width, minWidth: "100%" }}>
        <div className="long-table-sight">
          <table className="data-table" aria-rowcount={rows + 1}>
            <thead ref={head}>
              <tr>
                <th scope="col" className="row-number" style={{ width: numberWidth }}>
                  <span className="visually-hidden">Row</span>
                </th>
                {columns.map(({ heading, numeric, width }, index) => (
                  <th key={index} scope="col" className={numeric ? "numeric" : undefined} style={{ width }}>
                    {heading}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {Array.from({ length: count }, (_, offset) => first + offset).map((position) => {
                const row = rowAt(position);
                return (
                  <tr key={position} aria-rowindex={position + 2}>
                    <td className="row-number numeric">{row && formatCount(row.number)}</td>
                    {columns.map(({ numeric }, index) => (
                      <td key={index} className={numeric ? "numeric" : undefined} title={row?.cells[index]}>
                        {row?.cells[index]}
                      </td>
                    ))}
                  </tr>
                );
              })}
            </tbody>
          </table>
        </div>
      </div>
    </section>
  );
}
