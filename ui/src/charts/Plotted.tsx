import { type KeyboardEvent, type MouseEvent, useLayoutEffect, useMemo, useRef, useState } from "react";
import { formatCount } from "../format";
import type { Drawing, Spot } from "./drawing";
import { DRAW, type DrawnForm } from "./forms";
import { cellText, type Grid, type Point } from "./grid";
import type { Palette } from "./palette";
import { nearest, stepped } from "./pointing";
import { Tip } from "./Tip";
import { useRoom } from "./useRoom";

interface Props {
  grid: Grid;
  form: DrawnForm;
  palette: Palette;
  onOpen?(point: Point): void;
}

/** Among this many lines or more, the one pointed at is picked out. */
const MANY_SERIES = 3;

function pickOut(drawing: Drawing, series: number | undefined) {
  for (const mark of drawing.svg.querySelectorAll(".series")) {
    mark.classList.toggle("faded", series !== undefined && !mark.classList.contains(`series-${series}`));
  }
}

/** A drawn chart that answers to the pointer and the arrow keys. */
export function Plotted({ grid, form, palette, onOpen }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const holder = useRef<HTMLDivElement>(null);
  const size = useRoom(frame);
  const [whole, setWhole] = useState(false);
  const [pointed, setPointed] = useState<Point>();

  const drawing = useMemo(
    () => size && DRAW[form](grid, { ...size, palette, whole }),
    [size, form, grid, palette, whole],
  );
  const spot = pointed && drawing?.spots.find((one) => one.point === pointed);
  const picked = grid.series.length >= MANY_SERIES ? spot?.point.origin[0] : undefined;

  useLayoutEffect(() => {
    if (drawing) holder.current?.replaceChildren(drawing.svg);
  }, [drawing]);
  useLayoutEffect(() => {
    if (drawing) pickOut(drawing, picked);
  }, [drawing, picked]);

  const under = (event: MouseEvent): Spot | undefined => {
    const { left, top } = event.currentTarget.getBoundingClientRect();
    return drawing ? nearest(drawing, event.clientX - left, event.clientY - top) : undefined;
  };
  const open = (chosen: Spot | undefined) => chosen && onOpen?.(chosen.point);
  const onKeyDown = (event: KeyboardEvent) => {
    const next = drawing && stepped(drawing, spot, event.key);
    if (next) setPointed(next.point);
    else if (spot && event.key === "Enter") open(spot);
    else if (spot && event.key === "Escape") setPointed(undefined);
    else return;
    event.preventDefault();
  };

  return (
    <>
      <div
        ref={frame}
        className={onOpen ? "chart-plot opens" : "chart-plot"}
        role="application"
        aria-roledescription="chart"
        aria-label={`${grid.chart.title}. The arrow keys read its values.`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys work here
        tabIndex={0}
        onPointerMove={(event) => setPointed(under(event)?.point)}
        onPointerLeave={() => setPointed(undefined)}
        onBlur={() => setPointed(undefined)}
        onClick={(event) => open(under(event))}
        onKeyDown={onKeyDown}
      >
        <div ref={holder} />
        {spot && drawing && size && (
          <>
            <i
              className={spot.width || spot.height ? "chart-mark box" : "chart-mark dot"}
              style={{ left: spot.x, top: spot.y, width: spot.width, height: spot.height, color: spot.colour }}
            />
            <Tip
              grid={grid}
              drawing={drawing}
              spot={spot}
              width={size.width}
              hint={onOpen && "Click to see its rows"}
            />
          </>
        )}
        <span className="visually-hidden" aria-live="polite">
          {spot && `${spot.point.key.label}, ${spot.point.series.name}: ${cellText(spot.point)}`}
        </span>
      </div>
      {drawing && (whole || Boolean(drawing.hidden)) && (
        <p className="chart-more">
          {!whole &&
            `The first ${formatCount(grid.keys.length - (drawing.hidden ?? 0))} of ${formatCount(grid.keys.length)}.`}
          <button type="button" className="small" onClick={() => setWhole(!whole)}>
            {whole ? "Show fewer" : "Show all"}
          </button>
        </p>
      )}
    </>
  );
}
