import { useMemo } from "react";

/** Keeps the earlier object while its content is the same, so that nothing is redrawn or fetched again for a copy. */
export function useSame<T>(value: T): T {
  const content = useMemo(() => JSON.stringify(value instanceof Map ? [...value] : value), [value]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the content stands for the value
  return useMemo(() => value, [content]);
}
