import type { Column } from "../types/Column";
import type { Look } from "../types/Look";

const alignment = (column: Column) => (column.kind === "number" ? "numeric" : undefined);

export function FirstRows({ look }: { look: Look }) {
  return (
    <table className="data-table">
      <thead>
        <tr>
          {look.columns.map((column) => (
            <th key={column.name} scope="col" className={alignment(column)} title={column.name}>
              {column.name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {look.firstRows.map((cells, position) => (
          <tr key={position}>
            {look.columns.map((column, index) => (
              <td key={column.name} className={alignment(column)} title={cells[index]}>
                {cells[index]}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
