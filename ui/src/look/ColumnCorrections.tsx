import type { Column } from "../types/Column";
import { type Answers, nameInFile } from "./answers";
import { KINDS } from "./kinds";

const CHOOSABLE = ["number", "date", "text", "boolean"] as const;
const NO_CURRENCY = "none";

interface Props {
  columns: Column[];
  /** The answers under which the columns were read. */
  before: Answers;
  answers: Answers;
  onSet: (id: string, value: string) => void;
}

export function ColumnCorrections({ columns, before, answers, onSet }: Props) {
  return (
    <div className="corrections-columns">
      <table>
        <thead>
          <tr>
            <th scope="col">Column name</th>
            <th scope="col">Kind</th>
            <th scope="col">Currency</th>
          </tr>
        </thead>
        <tbody>
          {columns.map((column) => {
            const name = nameInFile(before, column.name);
            const field = (about: string, found: string) => ({
              "aria-label": `${column.name}: ${about}`,
              value: answers[`${about}:${name}`] ?? found,
              onChange: ({ target }: { target: { value: string } }) => onSet(`${about}:${name}`, target.value),
            });
            const kind = field("kind", column.kind);
            const currency = field("currency", column.currency ?? "");
            return (
              <tr key={column.name}>
                <td>
                  <input {...field("name", name)} placeholder={name} />
                </td>
                <td>
                  <select {...kind}>
                    {column.kind === "empty" && (
                      <option value="empty" disabled>
                        Empty
                      </option>
                    )}
                    {CHOOSABLE.map((one) => (
                      <option key={one} value={one}>
                        {KINDS[one].label}
                      </option>
                    ))}
                  </select>
                </td>
                <td>
                  {kind.value === "number" && (
                    <input
                      {...currency}
                      value={currency.value === NO_CURRENCY ? "" : currency.value}
                      placeholder="None"
                      onChange={({ target }) => onSet(`currency:${name}`, target.value || NO_CURRENCY)}
                    />
                  )}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
