import { X } from "lucide-react";
import { useEffect } from "react";
import { IconButton } from "../parts/IconButton";
import { useStore } from "../state/store";
import "./frame.css";

const SHOWN_FOR = 6000;
const dismiss = () => useStore.setState({ toast: null });

/** Good news leaves by itself; a failure stays until it is dismissed. */
export function Toast() {
  const toast = useStore((state) => state.toast);
  useEffect(() => {
    if (!toast || toast.failed) return;
    const timer = setTimeout(dismiss, SHOWN_FOR);
    return () => clearTimeout(timer);
  }, [toast]);
  if (!toast) return null;
  return (
    <div className="toast" role={toast.failed ? "alert" : "status"}>
      <p>{toast.text}</p>
      <IconButton icon={X} label="Dismiss" onClick={dismiss} />
    </div>
  );
}
