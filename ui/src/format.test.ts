import { expect, test } from "vitest";
import { formatChange, formatter, formatValue, plural } from "./format";

const plain = (text: string) => text.replace(/\s/g, " ");

test.each([
  [48210.5, "currency:EUR", "en-US", "€48,210.50"],
  [1048210.5, "currency:EUR", "de-DE", "1.048.210 €"],
  [7.4, "currency:EUR", "en-US", "€7.40"],
  [2.675, "currency:USD", "en-US", "$2.67"],
  [120.4, "currency:JPY", "en-US", "¥120"],
  [-12.5, "currency:₹", "fr-FR", "-12,50 ₹"],
  [1200, "currency:kr", "en-US", "kr 1,200"],
  [0.004, "currency:USD", "en-US", "$0.004"],
  [0.1234, "percent", "en-US", "12.3%"],
  [0.3, "percent", "en-US", "30%"],
  [0.0004, "percent", "en-US", "0.04%"],
  [0.9998, "percent", "en-US", "99.98%"],
  [0.12345, "percent:2", "en-US", "12.35%"],
  [12.6, "integer", "en-US", "13"],
  [0.2, "integer", "en-US", "0.2"],
  [5, "number:2", "de-DE", "5,00"],
  [1234567.89, null, "en-IN", "12,34,568"],
  [0.1 + 0.2, null, "en-US", "0.3"],
  [-0, null, "en-US", "0"],
  [3.2e-12, null, "en-US", "3.2E-12"],
  [4.5, "furlongs:x", "en-US", "4.5"],
  [Number.NaN, null, "en-US", "–"],
  [null, "percent", "en-US", "–"],
  ["Riverside", "percent", "en-US", "Riverside"],
])("%s as %s in %s is %s", (value, format, locale, expected) => {
  expect(plain(formatValue(value, format, locale))).toBe(expected);
});

test.each([
  [[1501.25, 12], "currency:EUR", "exact", ["€1,501.25", "€12.00"]],
  [[1501.25, 12], "currency:EUR", "rounded", ["€1,501", "€12"]],
  [[50000, 0.001], null, "exact", ["50,000.00", "0.001"]],
  [[1_000_000, 1_000_200], null, "short", ["1M", "1.0002M"]],
] as const)("%j as %s, %s, are written alike", (values, format, detail, expected) => {
  expect(values.map(formatter([...values], format, detail, "en-US"))).toEqual(expected);
});

test("changes carry their sign and counts their noun", () => {
  expect([0.124, -0.5, 0].map((change) => formatChange(change))).toEqual(["+12.4%", "-50%", "0%"]);
  expect([plural(1, "row"), plural(1204, "row")]).toEqual(["1 row", "1,204 rows"]);
});
