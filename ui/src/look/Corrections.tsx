import { type FormEvent, useState } from "react";
import { Dialog } from "../parts/Dialog";
import { Field } from "../parts/Field";
import type { Action } from "../types/Action";
import type { TableView } from "../types/TableView";
import { type Answers, changesColumns, toSend } from "./answers";
import { ColumnCorrections } from "./ColumnCorrections";

const DELIMITERS = {
  ",": "Commas",
  ";": "Semicolons",
  tab: "Tabs",
  "|": "Bars",
  space: "Spaces",
  none: "Nothing: one column",
};
const ENCODINGS = {
  "utf-8": "Unicode (UTF-8)",
  "utf-16le": "Unicode (UTF-16)",
  "windows-1252": "Western European",
  macintosh: "Western European (Mac)",
  "windows-1250": "Central European",
  "windows-1257": "Baltic",
  "windows-1251": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  "windows-874": "Thai",
  "windows-1258": "Vietnamese",
  shift_jis: "Japanese",
  "euc-kr": "Korean",
  gb18030: "Chinese, simplified",
  big5: "Chinese, traditional",
};
const HEADER_ROWS = 30;
const HEADERS = {
  ...Object.fromEntries(Array.from({ length: HEADER_ROWS }, (_, index) => [index + 1, `Row ${index + 1}`])),
  none: "No headings",
};

interface Props {
  table: TableView;
  act: (action: Action) => void;
  onClose: () => void;
}

export function Corrections({ table: { name: table, look, reading }, act, onClose }: Props) {
  const before = reading.answers;
  const [answers, setAnswers] = useState<Answers>(before);
  const set = (id: string, value: string) => setAnswers({ ...answers, [id]: value });
  const finish = (action: Action) => {
    onClose();
    act(action);
  };
  const apply = (event: FormEvent) => {
    event.preventDefault();
    finish({ type: "correct", table, answers: toSend(before, answers) });
  };

  /** `found` is what the reader made of it, unless the user had already said. */
  const choice = (label: string, id: string, options: Record<string, string>, found: string) => {
    const given = before[id];
    return (
      <Field label={label}>
        {(field) => (
          <select id={field} value={answers[id] ?? ""} onChange={(event) => set(id, event.target.value)}>
            <option value="">{given ? "Let Workings decide" : `${options[found] ?? found} (found)`}</option>
            {Object.entries(given ? { [given]: given, ...options } : options).map(([value, text]) => (
              <option key={value} value={value}>
                {text}
              </option>
            ))}
          </select>
        )}
      </Field>
    );
  };

  const delimiter = { "\t": "tab", " ": "space" }[look.delimiter ?? ""] ?? look.delimiter ?? "none";
  return (
    <Dialog title="Correct how the file is read" wide onClose={onClose}>
      <form className="stack" onSubmit={apply}>
        <div className="corrections-file">
          {look.sheet !== null && look.sheets.length > 1 && (
            <Field label="Sheet">
              {(field) => (
                <select
                  id={field}
                  value={look.sheet ?? ""}
                  onChange={({ target }) => finish({ type: "chooseSheet", table, sheet: target.value })}
                >
                  {look.sheets.map((sheet) => (
                    <option key={sheet} value={sheet}>
                      {sheet}
                    </option>
                  ))}
                </select>
              )}
            </Field>
          )}
          {choice("Column headings", "header", HEADERS, `${look.headerRow ?? "none"}`)}
          {look.encoding && choice("Columns are separated by", "delimiter", DELIMITERS, delimiter)}
          {look.encoding &&
            choice("Alphabet, if letters look wrong", "encoding", ENCODINGS, look.encoding.toLowerCase())}
        </div>
        {look.settled.map(({ id, question, options, guess }) => (
          <Field key={id} label={question}>
            {(field) => (
              <select id={field} value={answers[id] ?? guess} onChange={(event) => set(id, event.target.value)}>
                {options.map((option) => (
                  <option key={option.id} value={option.id}>
                    {option.label}
                  </option>
                ))}
              </select>
            )}
          </Field>
        ))}
        {changesColumns(before, answers) ? (
          <p className="fine-print">This may give other columns. You can correct those after the file is read again.</p>
        ) : (
          <ColumnCorrections columns={look.columns} before={before} answers={answers} onSet={set} />
        )}
        <footer className="row">
          <button type="button" className="quiet" onClick={onClose}>
            Cancel
          </button>
          <button type="submit" className="primary" disabled={answers === before}>
            Read it this way
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
