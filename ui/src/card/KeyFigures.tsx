import { formatChange, formatValue } from "../format";
import type { Kpi } from "../types/Kpi";

function tone(change: number, goodWhen: Kpi["goodWhen"]): string {
  if (!goodWhen || change === 0) return "neutral";
  return change > 0 === (goodWhen === "up") ? "good" : "bad";
}

export function KeyFigures({ kpis }: { kpis: Kpi[] }) {
  if (kpis.length === 0) return null;
  return (
    <ul className="kpis" aria-label="Key figures">
      {kpis.map((kpi) => (
        <li key={kpi.label} className="kpi">
          <span className="kpi-label">{kpi.label}</span>
          <span className="kpi-value">{formatValue(kpi.value, kpi.format)}</span>
          <span className="kpi-detail">
            {kpi.change !== null && <b className={tone(kpi.change, kpi.goodWhen)}>{formatChange(kpi.change)} </b>}
            {kpi.compare}
          </span>
        </li>
      ))}
    </ul>
  );
}
