import { useContext, useEffect, useState } from "react";
import { failureText } from "../format";
import { HostContext } from "./actions";

type Loaded<T> = { state: "loading" } | { state: "failed"; message: string } | { state: "done"; value: T };

/** Calls `load` again whenever `subject` or the dashboard changes. A late answer to an earlier call is dropped. */
export function useLoaded<T>(load: () => Promise<T>, subject?: number): Loaded<T> {
  const { dashboard } = useContext(HostContext);
  const [loaded, setLoaded] = useState<Loaded<T>>({ state: "loading" });
  // biome-ignore lint/correctness/useExhaustiveDependencies: `load` is new at each render; these say when it differs
  useEffect(() => {
    let wanted = true;
    setLoaded({ state: "loading" });
    load().then(
      (value) => wanted && setLoaded({ state: "done", value }),
      (error) => wanted && setLoaded({ state: "failed", message: failureText(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [subject, dashboard]);
  return loaded;
}
