/** A small bakery's orders. No day is past the 12th, so day and month could be either way round. */

const SHOPS = ["Harbour", "Market", "Station"];
const PRODUCTS = ["Rye loaf", "Croissant", "Apple tart", "Seed roll"];
const HEADER = "Order id;Date;Shop;Product;Total";

const pad = (number: number) => `${number}`.padStart(2, "0");

export interface Orders {
  csv: string;
  rows: number;
  /** Without the repeated order. */
  sales: number;
  repeated: number;
}

/** Twelve days of each month given, with the first order exported twice. */
export function orders(months: number[]): Orders {
  const made = months.flatMap((month) =>
    Array.from({ length: 48 }, (_, n) => {
      const total = 4 + month + (n % 3) * 3 + ((n * 7) % 5);
      const date = `${pad((n % 12) + 1)}/${pad(month)}/2025`;
      return { total, line: `A${month * 100 + n};${date};${SHOPS[n % 3]};${PRODUCTS[(n >> 1) % 4]};€${total},00` };
    }),
  );
  const lines = [...made.slice(0, 1), ...made].map(({ line }) => line);
  return {
    csv: `${[HEADER, ...lines].join("\n")}\n`,
    rows: lines.length,
    sales: made.reduce((sum, { total }) => sum + total, 0),
    repeated: made[0]?.total ?? 0,
  };
}
