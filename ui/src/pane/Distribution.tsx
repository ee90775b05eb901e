import { plural } from "../format";
import type { ValueCount } from "../types/ValueCount";

/** A column's values at a glance. Each bar names itself on hover. */
export function Distribution({ bars }: { bars: ValueCount[] }) {
  const tallest = Math.max(1, ...bars.map((bar) => bar.count));
  return (
    <div className="distribution" aria-hidden="true">
      {bars.map(({ value, count }, position) => (
        <div key={position} title={`${value}: ${plural(count, "row")}`}>
          {/* A rare value still shows. */}
          <div style={{ height: count > 0 ? `max(1px, ${(100 * count) / tallest}%)` : 0 }} />
        </div>
      ))}
    </div>
  );
}
