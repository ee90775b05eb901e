import { when } from "../parts/when";
import { useStore } from "../state/store";
import { openAnalysis } from "../state/work";

const SHOWN = 3;

/** The latest analyses, each with its answer. The sidebar lists them all. */
export function Earlier() {
  const analyses = useStore((state) => state.analyses);
  if (analyses.length === 0) return null;
  return (
    <section className="earlier stack">
      <h2>Pick up where you left off</h2>
      <ul className="plain-list">
        {analyses.slice(0, SHOWN).map(({ analysis, name, changed, answer }) => (
          <li key={analysis}>
            <button type="button" onClick={() => openAnalysis(analysis)}>
              <strong className="one-line">{name}</strong>
              <span className="earlier-answer fine-print">{answer ?? "Not analysed yet"}</span>
              <time className="fine-print" dateTime={changed}>
                {when(changed)}
              </time>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
