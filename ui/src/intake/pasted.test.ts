import { expect, test } from "vitest";
import { looksLikeTable } from "./pasted";

test.each([
  ["Shop\tTotal\nQuay\t10", true],
  ['Shop,Total\n"Quay, north",10\nPark,20', true],
  ["| Shop | Total |\n|---|---|\n| Quay | 10 |", true],
  ["Sales by shop, please", false],
  ["Two things, please:\nsales by shop\nand by month, too", false],
])("%j is a table: %s", (text, isTable) => expect(looksLikeTable(text)).toBe(isTable));
