import { ExternalLink, FolderOpen } from "lucide-react";
import { lazy, Suspense } from "react";
import { Working } from "../parts/Working";
import { launch, reveal } from "./commands";
import { OutsideButton } from "./OutsideButton";
import "./workbook.css";

/** The spreadsheet is the largest part of the window, so it is fetched only when it is wanted. */
const Workbook = lazy(() => import("./Workbook"));

const FILE = "results.xlsx";

interface Props {
  analysis: string;
  /** The workbook is opened afresh when this changes. */
  version: number | null;
}

/** `results.xlsx` in a spreadsheet. It fills its parent. */
export function WorkbookPane({ analysis, version }: Props) {
  const opening = <Working progress={{ text: "Opening the workbook", fraction: null }} />;
  return (
    <section className="workbook" aria-label={FILE}>
      <div className="workbook-bar">
        <h2>{FILE}</h2>
        <OutsideButton icon={ExternalLink} label="Open in Excel" onPress={() => launch(analysis, FILE)} />
        <OutsideButton icon={FolderOpen} label="Show in folder" onPress={() => reveal(analysis)} />
      </div>
      <Suspense fallback={opening}>
        <Workbook key={analysis} analysis={analysis} version={version} opening={opening} />
      </Suspense>
    </section>
  );
}
