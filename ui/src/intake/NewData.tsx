/** Asks what data is for, when it is given to an analysis that already has some. */

import { Columns2, FilePlus, ListPlus, type LucideIcon, MessageSquare, RefreshCw } from "lucide-react";
import { useState } from "react";
import { plural } from "../format";
import { Dialog } from "../parts/Dialog";
import { Field } from "../parts/Field";
import { setDraft, usePlace } from "../state/place";
import { useSession, useStore } from "../state/store";
import { perform, start } from "../state/work";
import type { Data } from "../types/Data";
import type { View } from "../types/View";

const close = () => useStore.setState({ offered: null });

function describe(data: Data): string {
  if (data.type !== "files") return "the pasted table";
  const [first, ...others] = data.paths;
  return others.length > 0 ? `these ${plural(data.paths.length, "file")}` : `“${first?.split(/[\\/]/).at(-1)}”`;
}

export function NewData({ data, view: { analysis, tables, version } }: { data: Data; view: View }) {
  const [table, setTable] = useState(tables[0]?.name);
  const busy = Boolean(useSession()?.progress);
  const analysed = version !== null;
  return (
    <Dialog title={`What shall I do with ${describe(data)}?`} onClose={close}>
      {busy && (
        <p className="fine-print">This analysis is still working, and can take new data when it has finished.</p>
      )}
      <fieldset className="uses" disabled={busy}>
        <Use
          icon={RefreshCw}
          title="Replace the data"
          detail={
            analysed
              ? "The same analysis, on the new rows alone. The old results are kept."
              : "Use it in the place of what is here."
          }
          choose={() => perform(analysis, { type: "revise", table, replace: data })}
        />
        <Use
          icon={ListPlus}
          title="Add to the data"
          detail="More rows of the same kind, such as next month’s."
          choose={() => perform(analysis, { type: "revise", table, add: data })}
        />
        {tables.length > 1 && (
          <Field label="The table to replace or add to">
            {(id) => (
              <select id={id} value={table} onChange={(event) => setTable(event.target.value)}>
                {tables.map(({ name }) => (
                  <option key={name}>{name}</option>
                ))}
              </select>
            )}
          </Field>
        )}
        <Use
          icon={Columns2}
          title="Use it as another table"
          detail="Something to match with the data, such as a price list."
          choose={() => perform(analysis, { type: "addTable", data })}
        />
      </fieldset>
      <div className="uses">
        <Use
          icon={FilePlus}
          title="Start a new analysis"
          detail="This one stays as it is."
          choose={() => start(data)}
        />
        {data.type === "pasted" && (
          <Use
            icon={MessageSquare}
            title="Put it in my message"
            detail="It is text, not data."
            choose={() => setDraft(analysis, (usePlace.getState().drafts[analysis] ?? "") + data.text)}
          />
        )}
      </div>
    </Dialog>
  );
}

interface UseProps {
  icon: LucideIcon;
  title: string;
  detail: string;
  choose: () => void;
}

function Use({ icon: Icon, title, detail, choose }: UseProps) {
  return (
    <button
      type="button"
      onClick={() => {
        close();
        choose();
      }}
    >
      <Icon size={18} />
      {title}
      <span className="fine-print">{detail}</span>
    </button>
  );
}
