import { useEffect, useState } from "react";
import { asProblem } from "../engine";
import type { Problem } from "../types/Problem";

/** Fetches once. To fetch again, give the component a new `key`. */
export function useFetched<Value>(fetch: () => Promise<Value>) {
  const [fetched, setFetched] = useState<{ value?: Value; problem?: Problem }>({});
  const [first] = useState(() => fetch);
  useEffect(() => {
    first().then(
      (value) => setFetched({ value }),
      (thrown) => setFetched({ problem: asProblem(thrown) }),
    );
  }, [first]);
  return fetched;
}
