import { type CSSProperties, useState } from "react";
import { formatChange, formatValue } from "../format";
import type { Dashboard } from "../types/Dashboard";
import type { Kpi } from "../types/Kpi";
import { formatBeside, movement, tone } from "./movement";
import { typedIn, typedWarning } from "./unverified";
import { RestsOn, Workings } from "./Workings";

function Delta({ by, kpi, text }: { by: number; kpi: Kpi; text: string }) {
  const judged = tone(by, kpi.goodWhen);
  return (
    <b className={`delta ${judged}`}>
      {text}
      {judged !== "neutral" && <span className="visually-hidden">{judged === "good" ? " (better)" : " (worse)"}</span>}
    </b>
  );
}

/** Scripts write both "last year" and "on last year". */
function comparison({ change, compare }: Kpi): string | null {
  const isBare = compare && !/^(vs|versus|on|over|from|since|against|compared|than|up|down)\b/i.test(compare);
  return isBare && change !== null ? `vs ${compare}` : compare;
}

/** Against the same figure before the data last changed. */
function Moved({ kpi }: { kpi: Kpi }) {
  const { previous, value, format } = kpi;
  if (previous === null) return null;
  if (previous === value) return <span className="kpi-detail">Same as with the earlier data</span>;
  const moved = movement(previous, value, format);
  return (
    <span className="kpi-detail">
      {moved && <Delta by={Number(value) - Number(previous)} kpi={kpi} text={moved} />} {moved ? "from" : "Was"}{" "}
      {formatBeside(previous, value, format)} with the earlier data
    </span>
  );
}

export function KeyFigures({ dashboard: { kpis, unverified } }: { dashboard: Dashboard }) {
  const [open, setOpen] = useState<number>();
  if (kpis.length === 0) return null;
  const opened = open === undefined ? undefined : kpis[open];
  // Tiles are as wide as the longest number, which must never break, and fill their rows evenly.
  const longest = Math.max(
    1,
    ...kpis.map((kpi) => (typeof kpi.value === "number" ? formatValue(kpi.value, kpi.format).length : 0)),
  );
  const layout = {
    "--longest": longest,
    "--across": Math.ceil(kpis.length / Math.ceil(kpis.length / 4)),
  } as CSSProperties;

  return (
    <section aria-label="Key figures">
      <ul className="kpis" style={layout}>
        {kpis.map((kpi, index) => {
          const value = formatValue(kpi.value, kpi.format);
          const typed = typedIn(unverified, "kpi", index);
          // A typed change leaves the value itself computed.
          const isTyped = typed.some((text) => kpi.change === null || Math.abs(Number(text)) !== Math.abs(kpi.change));
          const setting = typeof kpi.value === "number" ? "number" : value.length > 10 ? "words" : "";
          return (
            <li key={index} className="kpi">
              <span className="kpi-label">{kpi.label}</span>
              <div>
                <span className={`kpi-value ${setting}`}>
                  {isTyped ? <mark className="unverified">{value}</mark> : value}
                </span>
                {typed.length > 0 && <span className="kpi-detail typed">{typedWarning(typed)}</span>}
                <span className="kpi-detail">
                  {kpi.change !== null && <Delta by={kpi.change} kpi={kpi} text={formatChange(kpi.change)} />}{" "}
                  {comparison(kpi)}
                </span>
                <Moved kpi={kpi} />
              </div>
              <p className="figure-foot">
                <RestsOn
                  source={kpi}
                  of={kpi.label}
                  open={open === index}
                  onToggle={() => setOpen(open === index ? undefined : index)}
                />
              </p>
            </li>
          );
        })}
      </ul>
      {open !== undefined && opened && (
        <Workings
          heading={`How “${opened.label}” was made`}
          figure={{ place: "kpi", index: open, point: null }}
          source={opened}
          onClose={() => setOpen(undefined)}
        />
      )}
    </section>
  );
}
