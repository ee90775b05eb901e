import { formatBeside, movement } from "../card/movement";
import { query } from "../engine";
import { plural } from "../format";
import { Disclosure } from "../parts/Disclosure";
import { Notice } from "../parts/Notice";
import { Printout } from "../parts/Printout";
import { useFetched } from "../parts/useFetched";

const DIFF_LINES: Record<string, string> = { "+": "diff-added", "-": "diff-removed", "@": "muted" };

const bringIntoView = (element: HTMLElement | null) => element?.scrollIntoView({ block: "nearest" });

interface Props {
  analysis: string;
  from: number;
  to: number;
}

export function Compared({ analysis, from, to }: Props) {
  const { value, failure } = useFetched(() => query(analysis, { type: "compare", from, to }, "comparison"));
  if (failure) return <Notice tone="problem" text={failure} />;
  if (!value) return null;
  const { figures, differences, script } = value;
  return (
    <div ref={bringIntoView} className="compared stack">
      {figures.length === 0 ? (
        <p>The key figures are the same.</p>
      ) : (
        <table className="data-table">
          <thead>
            <tr>
              <th scope="col">Key figure</th>
              {[`Version ${from}`, `Version ${to}`, "Change"].map((heading) => (
                <th key={heading} scope="col" className="numeric">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {figures.map(({ label, format, from, to }) => (
              <tr key={label}>
                <th scope="row" title={label}>
                  {label}
                </th>
                <td className="numeric">{formatBeside(from, to, format)}</td>
                <td className="numeric">{formatBeside(to, from, format)}</td>
                <td className="numeric">{movement(from, to, format)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {differences.length > 0 && (
        <Disclosure summary={plural(differences.length, "other difference")}>
          <ul className="differences">
            {differences.map((text) => (
              <li key={text}>{text}</li>
            ))}
          </ul>
        </Disclosure>
      )}
      {script ? (
        <Printout>
          {script
            .trimEnd()
            .split("\n")
            .map((line, number) => (
              <div key={number} className={DIFF_LINES[line.charAt(0)]}>
                {line}
              </div>
            ))}
        </Printout>
      ) : (
        <p className="muted">The script is the same.</p>
      )}
    </div>
  );
}
