import { Script } from "../card/Script";
import { formatCount, plural, rowsUsedText } from "../format";
import { Disclosure } from "../parts/Disclosure";
import { Printout } from "../parts/Printout";
import type { Work } from "../types/Work";

function rowsLine({ rowsUsed, rowsTotal }: Work): string | null {
  if (rowsUsed === null || rowsTotal === null) return null;
  const leftOut = rowsUsed < rowsTotal ? `, ${formatCount(rowsTotal - rowsUsed)} left out` : "";
  return rowsUsedText(rowsUsed, rowsTotal) + leftOut;
}

/** How an answer was reached. */
export function ShowWork({ work }: { work: Work }) {
  const { cells, assumptions, objections, tokens, sent } = work;
  const cost = sent.length > 0 ? `${plural(tokens, "token")} spent` : "No model was used";
  return (
    <Disclosure summary="Show the work">
      <div className="work panel stack">
        <p className="muted">{[rowsLine(work), cost].filter(Boolean).join(" · ")}</p>
        {assumptions.map((text) => (
          <p key={text}>Assumed: {text}</p>
        ))}
        {objections.map((text) => (
          <p key={text}>A second opinion objects: {text}</p>
        ))}
        {cells.map(({ code, output }, position) => (
          <div key={position} className="work-cell">
            <Script text={code} />
            {output && <Printout>{output}</Printout>}
          </div>
        ))}
        {sent.map((request, position) => (
          <Disclosure
            key={position}
            summary={`Exactly what was sent to the model: request ${position + 1} of ${sent.length}`}
          >
            <Printout>{JSON.stringify(request, null, 2)}</Printout>
          </Disclosure>
        ))}
      </div>
    </Disclosure>
  );
}
