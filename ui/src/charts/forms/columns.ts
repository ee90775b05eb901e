import { formatter } from "../../format";
import { barColours, boxes, type Drawing, labels, ON_GRID, type Room } from "../drawing";
import { barsAbreast, type Grid, spans } from "../grid";
import { LINE_HEIGHT } from "../text";
import { upright } from "../upright";

const WIDEST = 72;

export function columns(grid: Grid, room: Room, stacked: boolean): Drawing {
  const all = spans(grid.points, stacked);
  const values = [0, ...all.map((span) => span.to)];
  const frame = upright(grid, room, { values, footroom: values.some((value) => value < 0) ? LINE_HEIGHT : 0 });

  const abreast = barsAbreast(grid, stacked);
  const each = Math.max(1, Math.min(WIDEST, (frame.slot * 0.76) / abreast));
  const paint = barColours(grid, room);
  const spots = all.map(({ point, from, to }) => ({
    point,
    colour: paint(point),
    x: frame.x(point.key.at) + ((point.origin[0] % abreast) - abreast / 2) * each,
    y: frame.y(Math.max(from, to)),
    width: abreast > 1 && each > 5 ? each - 1 : each,
    height: Math.abs(frame.y(to) - frame.y(from)),
  }));

  const write = formatter(values, grid.format, "rounded");
  const figures = spots.map(({ point, x, y, width, height }) => ({
    x: x + width / 2,
    y: point.value < 0 ? y + height + 10 : y - 9,
    text: write(point.value),
  }));
  const space = abreast === 1 ? frame.slot : each;
  const showsFigures = !stacked && room.ruler.widest(figures.map((figure) => figure.text)) <= space - 6;

  return frame.draw(
    [
      boxes(spots, stacked && each > 5 ? { stroke: "var(--surface)", strokeWidth: 0.75 } : {}),
      labels(showsFigures ? figures : [], ON_GRID),
    ],
    spots,
  );
}
