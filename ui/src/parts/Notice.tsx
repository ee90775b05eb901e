import { CircleAlert, Info, X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "./IconButton";
import "./parts.css";

interface Props {
  tone: "problem" | "info";
  text: string;
  /** Buttons that say what to do about it. */
  children?: ReactNode;
  onDismiss?: () => void;
}

export function Notice({ tone, text, children, onDismiss }: Props) {
  const Icon = tone === "problem" ? CircleAlert : Info;
  return (
    <div className={`notice notice-${tone}`} role={tone === "problem" ? "alert" : "status"}>
      <Icon size={18} />
      <p>{text}</p>
      {onDismiss && <IconButton icon={X} label="Dismiss" onClick={onDismiss} />}
      <div className="row">{children}</div>
    </div>
  );
}
