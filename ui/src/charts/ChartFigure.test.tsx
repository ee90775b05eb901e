import { fireEvent, render, screen, waitFor } from "@testing-library/react";
import { expect, test, vi } from "vitest";
import { chartOf, GALLERY, MARKUP } from "../card/gallery";
import { ChartFigure } from "./ChartFigure";
import { DRAW, formsFor } from "./forms";
import { toGrid } from "./grid";
import { ruler } from "./text";

const MONTHS = ["2025-01", "2025-02", "2025-03"];
const room = { width: 700, ruler: ruler("serif"), palette: new Map(), whole: true };
const sales = chartOf(
  { title: "Sales", type: "line", format: "currency:EUR" },
  MONTHS,
  ["North", "South"],
  (index, row) => 1000.25 + index + row * 100,
);

test.each(Object.values(GALLERY).flatMap(({ charts }) => charts))(
  "$title is drawn whole in each form that it offers",
  (chart) => {
    const grid = toGrid(chart);
    const drawings = formsFor(grid).flatMap((form) => (form === "table" ? [] : DRAW[form](grid, room)));
    for (const { spots, height } of drawings) {
      expect(spots.length).toBe(grid.points.length);
      expect(spots.every(({ x, y }) => x >= 0 && x <= room.width && y >= 0 && y <= height)).toBe(true);
    }
  },
  30_000,
);

test.each([
  ["lying", ["A", "B"], "width"],
  ["upright", MONTHS.slice(1), "height"],
] as const)("%s bars start from zero", (_, keys, size) => {
  const { spots } = DRAW.bar(toGrid(chartOf({}, [...keys], ["Sales"], (index) => 100 - index * 10)), room);
  expect((spots[1]?.[size] ?? 0) / (spots[0]?.[size] ?? 0)).toBeCloseTo(0.9);
});

test.each([
  ["a ranking", chartOf({}, ["A", "B"], ["x"]), ["bar", "table"]],
  ["series not said to add up", sales, ["line", "bar", "table"]],
  ["series that add up", chartOf({ stacked: true }, MONTHS, ["x", "y"]), ["stacked", "line", "area", "bar", "table"]],
  ["text", chartOf({ type: "line" }, MONTHS, ["x"], () => "high"), ["table"]],
])("%s is offered only in forms that suit it", (_, chart, expected) => {
  expect(formsFor(toGrid(chart))).toEqual(expected);
});

test("the arrow keys read exact values, and Enter opens the point", () => {
  const onOpenPoint = vi.fn();
  render(<ChartFigure chart={sales} onOpenPoint={onOpenPoint} />);
  for (const key of ["ArrowRight", "ArrowRight", "ArrowDown", "Enter"])
    fireEvent.keyDown(screen.getByRole("application"), { key });
  expect(screen.getByText("Feb 2025, South: €1,101.25")).toBeTruthy();
  expect(onOpenPoint.mock.calls[0]?.[0].origin).toEqual([1, 1]);
});

test("the type switches, and Show data lists every number", () => {
  const { container } = render(<ChartFigure chart={sales} />);
  fireEvent.click(screen.getByLabelText("Bars"));
  expect(container.querySelectorAll(".chart-plot rect").length).toBe(6);
  fireEvent.click(screen.getByText("Show data"));
  expect(screen.getAllByRole("row").map((row) => row.textContent)).toEqual([
    "PeriodNorthSouth",
    "Jan 2025€1,000.25€1,100.25",
    "Feb 2025€1,001.25€1,101.25",
    "Mar 2025€1,002.25€1,102.25",
  ]);
});

test("a saved SVG stands alone, keeps text as text, and carries its warning", async () => {
  const saveFile = vi.fn();
  render(
    <ChartFigure
      chart={chartOf({ title: `../${MARKUP}\u0001` }, ["<b>"], ["x"])}
      saveFile={saveFile}
      warning="Unverified: 7"
    />,
  );
  fireEvent.click(screen.getByLabelText("Save as SVG"));
  await waitFor(() => expect(saveFile).toHaveBeenCalled());
  const [name, bytes] = saveFile.mock.calls[0] ?? [];
  const text = new TextDecoder().decode(bytes);
  const svg = new DOMParser().parseFromString(text, "image/svg+xml");
  expect(name).toMatch(/^script [^/<>"]+\.svg$/);
  expect(svg.querySelector("parsererror, img, script, b")).toBeNull();
  expect(svg.querySelector("title")?.textContent).toContain(MARKUP);
  expect(text).toContain("Unverified: 7");
  expect(text).not.toContain("var(");
});
