import { chooseFiles } from "../engine";
import { report } from "../state/toast";
import { giveData } from "../state/work";

export function chooseData() {
  return report(async () => {
    const paths = await chooseFiles();
    if (paths.length > 0) giveData({ type: "files", paths });
  });
}
