import { ChevronRight } from "lucide-react";
import { useContext, useEffect, useRef } from "react";
import { plural } from "../format";
import type { Change } from "../types/Change";
import type { ChangeKind } from "../types/ChangeKind";
import { HostContext } from "./actions";
import { RowsTable } from "./RowsTable";
import { ScriptLines } from "./Workings";
import { WorthNote } from "./WorthNote";

const DONE: Record<ChangeKind, string> = {
  removed: "removed",
  added: "added",
  edited: "edited",
  kept: "kept",
  // Its own words say what was set aside: the rows, or only a cell in each.
  setAside: "",
};

/** Only a change that the script declared can be skipped by it. Keeping rows changes nothing. */
const canSwitch = (change: Change) => change.listedBy === "script" && !["kept", "setAside"].includes(change.kind);

function Details({ change }: { change: Change }) {
  const { worth, changeRows } = useContext(HostContext).actions;
  return (
    <div className="change-details">
      {change.listedBy === "audit" && (
        <p>The script did this without listing it. It was found by comparing the tables, and has no switch.</p>
      )}
      {worth && canSwitch(change) && <WorthNote load={() => worth(change.id)} />}
      {changeRows && <RowsTable load={(page) => changeRows(change.id, page)} />}
      <ScriptLines lines={change.lines} />
    </div>
  );
}

function Switch({ change }: { change: Change }) {
  const { actions, switched } = useContext(HostContext);
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (switched.current !== change.id) return;
    switched.current = null;
    if (document.activeElement === document.body) button.current?.focus({ preventScroll: true });
  }, [switched, change]);
  const flip = () => {
    switched.current = change.id;
    actions.switchChange?.(change.id, change.off);
  };
  return (
    <button
      ref={button}
      type="button"
      role="switch"
      aria-checked={!change.off}
      aria-label={change.step}
      title={change.off ? "Switch this change on" : "Switch this change off"}
      onClick={flip}
    />
  );
}

interface Props {
  change: Change;
  open: boolean;
  onToggle(): void;
}

export function ChangeItem({ change, open, onToggle }: Props) {
  const { changeRows, worth, switchChange } = useContext(HostContext).actions;
  const opens = Boolean(changeRows ?? worth);
  const words = (
    <>
      <span className="change-step">
        <span>{change.step}</span>
        {change.table && <span className="tag">In {change.table}</span>}
        {change.listedBy === "audit" && <span className="tag warn">Found by the audit</span>}
        {change.off && <span className="tag">Switched off</span>}
      </span>
      <span className="change-count">
        {plural(change.rows, "row")} {change.off && "not "}
        {DONE[change.kind]}
      </span>
    </>
  );
  return (
    <li className={change.off ? "change off" : "change"}>
      <div className="change-line">
        {opens ? (
          <button type="button" className="change-words" aria-expanded={open} onClick={onToggle}>
            <ChevronRight size={14} aria-hidden="true" />
            {words}
          </button>
        ) : (
          <p className="change-words">{words}</p>
        )}
        {switchChange && <span className="change-switch">{canSwitch(change) && <Switch change={change} />}</span>}
      </div>
      {opens && open && <Details change={change} />}
    </li>
  );
}
