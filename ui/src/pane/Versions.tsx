import { query } from "../engine";
import { rowsUsedText } from "../format";
import { Disclosure } from "../parts/Disclosure";
import { Notice } from "../parts/Notice";
import { useFetched } from "../parts/useFetched";
import { when } from "../parts/when";
import { perform } from "../state/work";
import { Compared } from "./Compared";

export function Versions({ analysis, busy }: { analysis: string; busy: boolean }) {
  const { value: versions, failure } = useFetched(() => query(analysis, { type: "versions" }, "versions"));
  const onCard = versions?.find((version) => version.current)?.number;
  return (
    <>
      <header className="pane-bar">
        <h2>Versions</h2>
        <p className="fine-print one-line">Every run is kept, and restoring one loses nothing</p>
      </header>
      <ol className="versions plain-list">
        {failure && (
          <li>
            <Notice tone="problem" text={failure} />
          </li>
        )}
        {versions?.map(({ number, ran, current, answer, rowsUsed, rowsTotal, files, what }) => (
          <li key={number}>
            <div className="row">
              <h3>Version {number}</h3>
              <time className="fine-print" dateTime={ran}>
                {when(ran)}
              </time>
              {current ? (
                <span className="tag">On the card</span>
              ) : (
                <button
                  type="button"
                  className="small"
                  aria-label={`Restore version ${number}`}
                  disabled={busy}
                  onClick={() => perform(analysis, { type: "restore", version: number })}
                >
                  Restore
                </button>
              )}
            </div>
            <p className="fine-print">{what.join(" · ")}</p>
            <p>{answer}</p>
            <p className="fine-print">{[files.join(", "), rowsUsedText(rowsUsed, rowsTotal)].join(" · ")}</p>
            {!current && onCard !== undefined && (
              <Disclosure summary={`Compare with version ${onCard}`}>
                <Compared analysis={analysis} from={number} to={onCard} />
              </Disclosure>
            )}
          </li>
        ))}
      </ol>
    </>
  );
}
