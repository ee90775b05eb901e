import { ExternalLink, FileSpreadsheet, FolderOpen } from "lucide-react";
import { send } from "../engine";
import { formatCount, plural } from "../format";
import type { Export } from "../types/Export";
import { launch } from "../workbook/commands";
import { OutsideButton } from "../workbook/OutsideButton";

const FOLDER = "exports";

/** A table made on request. */
export function ExportedFile({ analysis, made: { file, rows, rowsTotal } }: { analysis: string; made: Export }) {
  const name = file.split("/").at(-1);
  const reveal = () => send({ type: "query", analysis, query: { type: "reveal", folder: FOLDER } });
  return (
    <div className="exported panel row">
      <FileSpreadsheet size={20} className="file-icon" />
      <div>
        <p className="one-line">{name}</p>
        <p className="fine-print">
          {plural(rows, "row")}, made from {formatCount(rowsTotal)}
        </p>
      </div>
      <OutsideButton icon={ExternalLink} label="Open" onPress={() => launch(analysis, `${FOLDER}/${name}`)} />
      <OutsideButton icon={FolderOpen} label="Show in folder" onPress={reveal} />
    </div>
  );
}
