import { useEffect, useState } from "react";
import { asProblem } from "../engine";
import { ask } from "./commands";

interface Verdict {
  url: string;
  /** What would be sent there; null for an address on this computer. */
  notice?: string | null;
  /** Why it is not an address. */
  fault?: string;
}

/** What is known of this very address, so that a notice for another is never shown beside it. */
export function useNotice(url: string): Verdict {
  const [verdict, setVerdict] = useState<Verdict>();
  useEffect(() => {
    if (url === "") return;
    let wanted = true;
    ask({ type: "notice", url }, "notice").then(
      (notice) => wanted && setVerdict({ url, notice }),
      (thrown) => wanted && setVerdict({ url, fault: asProblem(thrown).message }),
    );
    return () => {
      wanted = false;
    };
  }, [url]);
  return verdict?.url === url ? verdict : { url };
}
