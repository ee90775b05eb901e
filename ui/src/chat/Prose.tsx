/** A reply's text. Whatever it holds, it loads nothing and leads nowhere. */

import type { Element, Root } from "hast";
import Markdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { Marked } from "../card/unverified";

interface Props {
  text: string;
  /** The numbers in it that were not computed. */
  typed: string[];
  markdown: boolean;
}

const INERT: Components = {
  img: ({ alt }) => alt,
  a: ({ children }) => children,
  input: ({ checked }) => (checked ? "☑" : "☐"),
  h1: "h3",
  h2: "h3",
};

/** Puts each run of text that has a digit in a span of its own, where numbers can be marked. */
function spanNumbers(parent: Root | Element) {
  for (const [index, node] of parent.children.entries()) {
    if (node.type === "element") spanNumbers(node);
    if (node.type === "text" && /\d/.test(node.value)) {
      parent.children[index] = { type: "element", tagName: "span", properties: {}, children: [node] };
    }
  }
}

export function Prose({ text, typed, markdown }: Props) {
  if (!markdown) {
    return (
      <p className="verbatim">
        <Marked text={text} typed={typed} />
      </p>
    );
  }
  return (
    <Markdown
      // A single tilde means "about" far more often than it strikes out.
      remarkPlugins={[[remarkGfm, { singleTilde: false }]]}
      rehypePlugins={[() => spanNumbers]}
      components={{ ...INERT, span: ({ children }) => <Marked text={String(children)} typed={typed} /> }}
    >
      {text}
    </Markdown>
  );
}
