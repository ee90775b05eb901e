import { expect, test, vi } from "vitest";
import { paced } from "./paced";

test("the first goes at once, the next together after a frame, and none twice", () => {
  vi.useFakeTimers();
  const taken: number[][] = [];
  const { hear, rest } = paced<number>((items) => taken.push(items));
  for (const item of [1, 2, 3]) hear(item);
  expect(taken).toEqual([[1]]);
  vi.advanceTimersToNextFrame();
  vi.runOnlyPendingTimers();
  hear(4);
  expect(rest()).toEqual([4]);
  vi.runAllTimers();
  expect(taken).toEqual([[1], [2, 3]]);
  vi.useRealTimers();
});
