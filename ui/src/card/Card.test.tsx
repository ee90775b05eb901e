import { fireEvent, render, screen, within } from "@testing-library/react";
import { expect, test, vi } from "vitest";
import type { Rows } from "../types/Rows";
import { Card } from "./Card";
import { GALLERY, MARKUP } from "./gallery";
import { movement } from "./movement";
import { Script } from "./Script";
import { Marked } from "./unverified";

const { ordinary, names } = GALLERY;
const bare = { ...ordinary, charts: [] };
const rows: Rows = {
  total: 1,
  available: 1,
  columns: ["shop", "payment"],
  rows: [{ number: 17, file: null, before: ["Station", ""], after: ["Station", "Unknown"] }],
};
const worth = { sentence: "With these 3 rows, Sales would be €48,262 (+0.1%)." };
const texts = (nodes: Iterable<Element>) => [...nodes].map((node) => node.textContent);

test("charts arrive one by one, and are not redrawn when the answer comes", () => {
  const { rerender } = render(<Card dashboard={null} charts={ordinary.charts.slice(0, 1)} running />);
  const first = screen.getByRole("application").querySelector("svg");
  expect(screen.queryByText(/rows used/)).toBeNull();
  rerender(<Card dashboard={{ ...ordinary, charts: ordinary.charts.slice(0, 3) }} />);
  expect(screen.getAllByRole("application")[0]?.querySelector("svg")).toBe(first);
  for (const text of [
    ordinary.answer,
    "€48,210.50",
    "1,201 of 1,204 rows used",
    "3 rows removed",
    "Medium confidence",
  ]) {
    expect(screen.getByText(text)).toBeTruthy();
  }
});

test("a key figure's change is coloured by which way is good", () => {
  const { container } = render(<Card dashboard={bare} />);
  expect(texts(container.querySelectorAll(".delta"))).toEqual(["+12.4% (better)", "-3.3% (worse)", "+30% (worse)"]);
});

test("a figure states its rows only where the script gave them", () => {
  render(<Card dashboard={bare} script="import workings" />);
  const tiles = within(screen.getByLabelText("Key figures")).getAllByRole("listitem");
  expect(tiles.map((tile) => tile.textContent.includes("1,201"))).toEqual([true, true, true, false]);
  fireEvent.click(screen.getByRole("button", { name: /Best shop/ }));
  expect(screen.getByText("The script does not say which rows this rests on.")).toBeTruthy();
});

test("a change opens onto its worth and its rows, and stays open while it is switched", async () => {
  const actions = { changeRows: async () => rows, worth: vi.fn().mockResolvedValue(worth), switchChange: vi.fn() };
  const { rerender } = render(<Card dashboard={bare} actions={actions} />);
  fireEvent.click(screen.getByText("Removed repeated sales"));
  await screen.findByText(worth.sentence);
  expect(texts(screen.getAllByRole("row"))).toEqual(["Row in filepaymentshop", "17blank → UnknownStation"]);
  expect(screen.getAllByRole("switch").length).toBe(2);

  fireEvent.click(screen.getByRole("switch", { name: "Removed repeated sales" }));
  expect(actions.switchChange).toHaveBeenCalledWith("repeats", false);
  rerender(<Card dashboard={null} running actions={actions} />);
  rerender(
    <Card
      dashboard={{ ...bare, changes: bare.changes.map((change) => ({ ...change, off: true })) }}
      actions={actions}
    />,
  );
  await screen.findByText(worth.sentence);
  expect(document.activeElement).toBe(screen.getByRole("switch", { name: "Removed repeated sales", checked: false }));
});

test("a bar opens onto its rows, and a failure to fetch them is told", async () => {
  const figureRows = vi.fn().mockRejectedValue({ code: "failed", message: "The data has moved." });
  render(<Card dashboard={{ ...ordinary, charts: ordinary.charts.slice(1, 2) }} actions={{ figureRows }} />);
  for (const key of ["End", "Enter"]) fireEvent.keyDown(screen.getByRole("application"), { key });
  expect(screen.getByText("The rows behind Old Town")).toBeTruthy();
  expect((await screen.findByRole("alert")).textContent).toBe("The data has moved.");
  expect(figureRows.mock.calls[0]?.[0]).toEqual({ place: "chart", index: 0, point: [0, 2] });
});

test("typed numbers and unlisted changes are marked, and markup stays text", () => {
  const { container } = render(<Card dashboard={names} />);
  expect(texts(container.querySelectorAll("mark"))).toEqual(["3.4", "€9,999"]);
  for (const text of [/^Unverified: 120 was typed/, "Found by the audit", "12 rows not removed"])
    expect(screen.getByText(text)).toBeTruthy();
  expect(container.querySelector("img, script")).toBeNull();
  expect(container.querySelector("h2")?.textContent).toContain(MARKUP);
});

test("a typed change is named, and leaves its computed value unmarked", () => {
  const { container } = render(
    <Card dashboard={{ ...bare, unverified: [{ text: "0.124", where: "kpi", index: 0 }] }} />,
  );
  expect(screen.getByText(/^Unverified: 0.124 was typed/)).toBeTruthy();
  expect(container.querySelector("mark")).toBeNull();
});

test("a typed number is not found inside a computed one", () => {
  const { container } = render(<Marked text="13.45, 3.4, 3.41 and 3x4" typed={["3.4"]} />);
  expect(container.querySelectorAll("mark").length).toBe(1);
});

test.each([
  [0.2, 0.25, "percent", "+5.0 points"],
  [-100, 50, "currency:EUR", "+€150"],
  [0, 3, null, "+3"],
  [48210.5, 48210.25, null, "under 0.01%"],
  ["Tea", "Coffee", null, null],
])("from %s to %s as %s is %s", (from, to, format, expected) => {
  expect(movement(from, to, format)).toBe(expected);
});

test("the script shows the chosen lines, coloured even inside a long string", () => {
  const { container } = render(<Script text={'x = """a\n# b"""\nw.kpi("<i>", 2)  # why\n'} only={[2, 3]} />);
  expect(texts(container.querySelectorAll("code"))).toEqual(['# b"""\n', 'w.kpi("<i>", 2)  # why\n']);
  expect(texts(container.querySelectorAll(".script-comment"))).toEqual(["# why"]);
});
