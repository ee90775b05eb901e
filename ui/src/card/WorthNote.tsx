import { useContext } from "react";
import { useFetched } from "../parts/useFetched";
import type { Worth } from "../types/Worth";
import { HostContext } from "./actions";

/** What the key figures would be under another choice. */
export function WorthNote({ load }: { load(): Promise<Worth> }) {
  const { value, failure } = useFetched(() => load(), [useContext(HostContext).dashboard]);
  const told = value?.sentence ?? failure;
  return (
    <p className={told ? "worth" : "worth muted"} role="status">
      {told ?? "Working out what difference it makes…"}
    </p>
  );
}
