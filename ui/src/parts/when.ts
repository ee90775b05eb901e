const DAY = 86_400_000;

/** The time for today, a word for yesterday, else the date. */
export function when(timestamp: string, now = new Date()): string {
  const then = new Date(timestamp);
  const days = Math.round((startOfDay(now) - startOfDay(then)) / DAY);
  if (days === 0) return then.toLocaleTimeString(undefined, { timeStyle: "short" });
  if (days === 1) return "Yesterday";
  const year = then.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return then.toLocaleDateString(undefined, { day: "numeric", month: "short", year });
}

function startOfDay(moment: Date): number {
  return new Date(moment).setHours(0, 0, 0, 0);
}
