import type { ReactNode } from "react";
import { Scroller } from "../parts/Scroller";
import "./script.css";

const TOKENS = {
  comment: /#.*/,
  text: /(?:\b[rRfFbB]{1,2})?(?:"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')/,
  keyword:
    /\b(?:and|as|assert|break|class|continue|def|del|elif|else|except|finally|for|from|if|import|in|is|lambda|not|or|pass|raise|return|try|while|with|yield|None|True|False)\b/,
  kit: /\bw\.\w+/,
  number: /\b\d[\d_]*(?:\.\d+)?(?:e-?\d+)?\b/,
  plain: /\w+|[\s\S]/,
};
const TOKEN = new RegExp(
  Object.entries(TOKENS)
    .map(([kind, { source }]) => `(?<${kind}>${source})`)
    .join("|"),
  "g",
);

/** Python as coloured lines. A string may run over several. */
function highlight(script: string): ReactNode[][] {
  const lines: ReactNode[][] = [[]];
  for (const match of script.replaceAll("\r\n", "\n").trimEnd().matchAll(TOKEN)) {
    const kind = Object.keys(TOKENS).find((name) => match.groups?.[name] !== undefined);
    match[0].split("\n").forEach((piece, index) => {
      if (index > 0) lines.push([]);
      lines.at(-1)?.push(
        kind === "plain" ? (
          piece
        ) : (
          <span key={match.index} className={`script-${kind}`}>
            {piece}
          </span>
        ),
      );
    });
  }
  return lines;
}

interface Props {
  text: string;
  /** Shows just these lines, counted from 1. */
  only?: number[];
}

export function Script({ text, only }: Props) {
  const shown = highlight(text)
    .map((pieces, index) => ({ pieces, number: index + 1 }))
    .filter(({ number }) => !only || only.includes(number));
  return (
    <Scroller label={only ? "Lines of the script" : "The script"} className={only ? "script" : "script whole"}>
      <pre>
        {shown.map(({ pieces, number }, index) => (
          <code
            key={number}
            data-line={number}
            className={number - (shown[index - 1]?.number ?? number) > 1 ? "after-skip" : undefined}
          >
            <span>
              {pieces}
              {"\n"}
            </span>
          </code>
        ))}
      </pre>
    </Scroller>
  );
}
