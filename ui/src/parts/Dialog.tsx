import { X } from "lucide-react";
import { type ReactNode, useId } from "react";
import { IconButton } from "./IconButton";
import "./dialog.css";

interface Props {
  title: string;
  wide?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** Closing it before it leaves the page gives the focus back to what opened it. */
function show(dialog: HTMLDialogElement | null) {
  dialog?.showModal();
  return () => dialog?.close();
}

/** Open for as long as it is rendered. The browser keeps the focus inside, and closes it on Escape. */
export function Dialog({ title, wide, onClose, children }: Props) {
  const heading = useId();
  return (
    <dialog ref={show} className={wide ? "dialog dialog-wide" : "dialog"} aria-labelledby={heading} onClose={onClose}>
      <h2 id={heading}>{title}</h2>
      <div className="stack">{children}</div>
      <IconButton icon={X} label="Close" onClick={(event) => event.currentTarget.closest("dialog")?.close()} />
    </dialog>
  );
}
