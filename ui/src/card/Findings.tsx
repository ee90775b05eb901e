import type { Finding } from "../types/Finding";

export function Findings({ findings }: { findings: Finding[] }) {
  if (findings.length === 0) return null;
  return (
    <section className="findings">
      <h3 className="dashboard-heading">Findings</h3>
      <ul>
        {findings.map((finding) => (
          <li key={finding.text} className="finding">
            <p>{finding.text}</p>
            <span className="finding-confidence">{finding.confidence} confidence</span>
          </li>
        ))}
      </ul>
    </section>
  );
}
