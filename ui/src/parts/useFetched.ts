import { useEffect, useMemo, useState } from "react";
import { failureText } from "../format";

/** It has neither until the answer comes. */
interface Fetched<Value> {
  value?: Value;
  failure?: string;
}

/** Fetches once, and again whenever one of `subjects` changes. An answer about earlier subjects is never given. */
export function useFetched<Value>(fetch: () => Promise<Value>, subjects: unknown[] = []): Fetched<Value> {
  // biome-ignore lint/correctness/useExhaustiveDependencies: `fetch` is new at each render; the subjects say when it differs
  const asked = useMemo(() => fetch, subjects);
  const [answer, setAnswer] = useState<Fetched<Value> & { to: unknown }>();
  useEffect(() => {
    let wanted = true;
    asked().then(
      (value) => wanted && setAnswer({ to: asked, value }),
      (thrown) => wanted && setAnswer({ to: asked, failure: failureText(thrown) }),
    );
    return () => {
      wanted = false;
    };
  }, [asked]);
  return answer?.to === asked ? answer : {};
}
