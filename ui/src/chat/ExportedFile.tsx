import { ExternalLink, FileSpreadsheet, FolderOpen } from "lucide-react";
import { formatCount, plural } from "../format";
import type { Export } from "../types/Export";
import { launch, reveal } from "../workbook/commands";
import { OutsideButton } from "../workbook/OutsideButton";

const FOLDER = "exports";

/** A table made on request. */
export function ExportedFile({ analysis, made: { file, rows, rowsTotal } }: { analysis: string; made: Export }) {
  return (
    <div className="exported panel row">
      <FileSpreadsheet size={20} className="file-icon" />
      <div>
        <p className="one-line">{file}</p>
        <p className="fine-print">
          {plural(rows, "row")}, made from {formatCount(rowsTotal)}
        </p>
      </div>
      <OutsideButton icon={ExternalLink} label="Open" onPress={() => launch(analysis, `${FOLDER}/${file}`)} />
      <OutsideButton icon={FolderOpen} label="Show in folder" onPress={() => reveal(analysis, FOLDER)} />
    </div>
  );
}
