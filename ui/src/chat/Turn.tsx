import { TypedWarning, typedIn, typedWarning } from "../card/unverified";
import { ChartFigure } from "../charts/ChartFigure";
import { savePicture } from "../frame/saving";
import { Notice } from "../parts/Notice";
import type { Action } from "../types/Action";
import type { Message } from "../types/Message";
import { Choices } from "./Choices";
import { ExportedFile } from "./ExportedFile";
import { Prose } from "./Prose";
import { ShowWork } from "./ShowWork";
import "./reply.css";

interface Props {
  analysis: string;
  message: Message;
  /** Only the latest message's suggestions still apply. */
  latest: boolean;
  act: (action: Action) => void;
}

export function Turn(props: Props) {
  const { message } = props;
  if (message.from === "user") return <Said text={message.text} />;
  return (
    <article className={message.version === null ? "reply stack" : "reply reply-earlier stack"}>
      {message.version !== null && <p className="fine-print">Earlier results, version {message.version}</p>}
      <Wording message={message} />
      <Enclosures {...props} />
    </article>
  );
}

export function Said({ text }: { text: string }) {
  return (
    <p className="said">
      <span className="visually-hidden">You: </span>
      {text}
    </p>
  );
}

export function Wording({ message: { from, text, unverified, work } }: { message: Message }) {
  if (from === "problem") return <Notice tone="problem" text={text} />;
  const typed = unverified.filter(({ where }) => where !== "chart").map((number) => number.text);
  return (
    <div className="wording">
      {/* Only a model writes Markdown. Elsewhere a star is part of a name in the user's file. */}
      <Prose text={text} typed={typed} markdown={Boolean(work?.sent.length)} />
      <TypedWarning typed={typed} />
    </div>
  );
}

/** Everything that comes with a reply besides its words. */
export function Enclosures({
  analysis,
  message: { charts, exports, work, suggestions, unverified },
  latest,
  act,
}: Props) {
  return (
    <>
      {charts.map((chart, position) => (
        <div key={position} className="reply-chart panel">
          <ChartFigure
            chart={chart}
            saveFile={savePicture}
            warning={typedWarning(typedIn(unverified, "chart", position))}
          />
        </div>
      ))}
      {exports.map((made) => (
        <ExportedFile key={made.file} analysis={analysis} made={made} />
      ))}
      {work && <ShowWork work={work} />}
      {latest && <Choices choices={suggestions.map((text) => ({ text, choose: () => act({ type: "say", text }) }))} />}
    </>
  );
}
