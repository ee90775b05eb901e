import { ChevronDown, FileSpreadsheet } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Segments } from "../parts/Segments";
import type { Look } from "../types/Look";
import { Columns } from "./Columns";
import { FirstRows } from "./FirstRows";
import { Remarks } from "./Remarks";
import "./look.css";

const SIDES = ["Columns", "First rows"] as const;

interface Props {
  title: string;
  look: Look;
  /** Folded to one line once the conversation has moved on, unless the user opens it. */
  folded: boolean;
  /** Shown at its foot. */
  children?: ReactNode;
}

export function FirstLook({ title, look, folded, children }: Props) {
  const [opened, setOpened] = useState<boolean | null>(null);
  const [side, setSide] = useState<(typeof SIDES)[number]>("Columns");
  const open = opened ?? !folded;
  return (
    <section className="look panel" aria-label={`First look at ${title}`}>
      <header>
        <button type="button" className="look-title" aria-expanded={open} onClick={() => setOpened(!open)}>
          <FileSpreadsheet size={20} className="file-icon" />
          <strong className="one-line">{title}</strong>
          <ChevronDown size={16} className="look-fold" />
          <span className="look-summary fine-print">{look.summary}</span>
        </button>
        {open && <Segments label="Show" choices={SIDES} chosen={side} onChoose={setSide} />}
      </header>
      {open && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must reach what scrolls
        <section className="look-table" tabIndex={0} aria-label={`${side} of ${title}`}>
          {side === "Columns" ? <Columns look={look} /> : <FirstRows look={look} />}
        </section>
      )}
      {open && look.exact && (
        <div className="look-aside">
          <Remarks look={look} />
          {children}
        </div>
      )}
    </section>
  );
}
