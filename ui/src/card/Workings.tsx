/** How a figure was made: the rows that it rests on, and its lines of the script. */

import { ChevronDown, X } from "lucide-react";
import { type ReactNode, useContext } from "react";
import { plural } from "../format";
import type { Figure } from "../types/Figure";
import type { Source } from "../types/Source";
import { HostContext } from "./actions";
import { RowsTable } from "./RowsTable";
import { Script } from "./Script";

interface ButtonProps {
  /** The figure's name, for screen readers. */
  of: string;
  open: boolean;
  onToggle(): void;
}

function useHasWorkings(): boolean {
  const { script, actions } = useContext(HostContext);
  return Boolean(script ?? actions.figureRows);
}

export function WorkingsButton({ of, open, onToggle, children = "Workings" }: ButtonProps & { children?: ReactNode }) {
  if (!useHasWorkings()) return null;
  return (
    <button
      type="button"
      className="quiet small workings-button"
      title="See how this was worked out"
      aria-expanded={open}
      onClick={onToggle}
    >
      {children}
      <span className="visually-hidden">: {of}</span>
      <ChevronDown size={12} aria-hidden="true" />
    </button>
  );
}

/** A figure's n, which opens onto its workings. Where the script gave none, none is implied. */
export function RestsOn({ source, ...button }: ButtonProps & { source: Source }) {
  const rows =
    source.rows === null ? undefined : <span className="figure-rows">From {plural(source.rows, "row")}</span>;
  return useHasWorkings() ? <WorkingsButton {...button}>{rows}</WorkingsButton> : rows;
}

export function ScriptLines({ lines }: { lines: number[] }) {
  const { script } = useContext(HostContext);
  if (!script || lines.length === 0) return null;
  return (
    <>
      <p className="muted">These lines of the script did the work:</p>
      <Script text={script} only={lines} />
    </>
  );
}

interface Props {
  heading: string;
  figure: Figure;
  source: Source;
  onClose(): void;
}

export function Workings({ heading, figure, source, onClose }: Props) {
  const { figureRows } = useContext(HostContext).actions;
  return (
    <div className="workings">
      <div className="workings-head">
        <b>{heading}</b>
        <button type="button" className="quiet small" aria-label="Close the workings" onClick={onClose}>
          <X size={14} aria-hidden="true" />
        </button>
      </div>
      {source.rows === null && <p className="muted">The script does not say which rows this rests on.</p>}
      {source.rows !== null && figureRows && (
        <RowsTable key={JSON.stringify(figure)} load={(page) => figureRows(figure, page)} />
      )}
      {!figure.point && <ScriptLines lines={source.lines} />}
    </div>
  );
}
