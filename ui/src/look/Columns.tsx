import { formatCount } from "../format";
import type { Look } from "../types/Look";
import { KINDS, kindLabel } from "./kinds";

export function Columns({ look }: { look: Look }) {
  return (
    <table className="data-table look-columns">
      <thead>
        <tr>
          <th scope="col">Column</th>
          <th scope="col">Kind</th>
          <th scope="col" className="numeric">
            {look.exact ? "Blanks" : "Blanks so far"}
          </th>
          <th scope="col">Examples, as written</th>
        </tr>
      </thead>
      <tbody>
        {look.columns.map((column) => {
          const Icon = KINDS[column.kind].icon;
          return (
            <tr key={column.name}>
              <th scope="row">
                <span className="look-name">{column.name}</span>
              </th>
              <td className="muted">
                <Icon size={13} /> {kindLabel(column)}
              </td>
              <td className={column.blanks > 0 ? "numeric look-blanks" : "numeric muted"}>
                {formatCount(column.blanks)}
              </td>
              <td className="look-examples" title={column.examples.join("\n")}>
                {column.examples.map((example) => (
                  <span key={example}>{example}</span>
                ))}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
