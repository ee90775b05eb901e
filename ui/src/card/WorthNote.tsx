import type { Worth } from "../types/Worth";
import { useLoaded } from "./useLoaded";

/** What the key figures would be under another choice. */
export function WorthNote({ load }: { load(): Promise<Worth> }) {
  const loaded = useLoaded(load);
  return (
    <p className={loaded.state === "loading" ? "worth muted" : "worth"} role="status">
      {loaded.state === "loading" && "Working out what difference it makes…"}
      {loaded.state === "failed" && loaded.message}
      {loaded.state === "done" && loaded.value.sentence}
    </p>
  );
}
