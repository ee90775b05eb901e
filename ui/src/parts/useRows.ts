import { useEffect, useState } from "react";
import { failureText } from "../format";

const PAGE = 100;
const PAGES_KEPT = 20;

export interface Row {
  /** As the user's file or sheet numbers it. */
  number: number;
  cells: string[];
}

export type FetchRows = (first: number, count: number) => Promise<Row[]>;

/** Fetches one page at a time, so that dragging through a long table does not queue the pages that it passes. */
export function useRows(fetch: FetchRows, first: number, count: number) {
  const [pages, setPages] = useState<[number, Row[]][]>([]);
  const [fetching, setFetching] = useState(false);
  const [failure, setFailure] = useState<string>();

  const pageOf = (position: number) => Math.floor(position / PAGE);
  const held = (page: number) => pages.find(([number]) => number === page)?.[1];
  const missing = count > 0 ? [pageOf(first), pageOf(first + count - 1)].find((page) => !held(page)) : undefined;

  useEffect(() => {
    if (missing === undefined || fetching || failure) return;
    setFetching(true);
    fetch(missing * PAGE, PAGE)
      .then((rows) => setPages((kept) => [...kept.slice(1 - PAGES_KEPT), [missing, rows]]))
      .catch((thrown) => setFailure(failureText(thrown)))
      .finally(() => setFetching(false));
  }, [fetch, missing, fetching, failure]);

  return { rowAt: (position: number) => held(pageOf(position))?.[position % PAGE], failure };
}
