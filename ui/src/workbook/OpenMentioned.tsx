import { ExternalLink } from "lucide-react";
import { launch } from "./commands";
import { OutsideButton } from "./OutsideButton";

const SPREADSHEET = /\b(?:versions[/\\]kept|exports)[/\\][^/\\]+?\.(?:xlsx|csv)\b/;

/** A button that opens the kept workbook or the export that a notice names, if it names one. */
export function OpenMentioned({ analysis, text }: { analysis: string; text: string }) {
  const file = text.match(SPREADSHEET)?.[0];
  return file && <OutsideButton icon={ExternalLink} label="Open it" onPress={() => launch(analysis, file)} />;
}
