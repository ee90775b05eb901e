/** Looks into an xlsx file, and changes one as another program would. */

import { readFileSync, writeFileSync } from "node:fs";
import JSZip from "jszip";

const TEXTS = "xl/sharedStrings.xml";

/** The text of every part whose name starts so. */
export async function parts(path: string, start: string): Promise<string[]> {
  const zip = await JSZip.loadAsync(readFileSync(path));
  return Promise.all(
    zip.filter((name) => name.startsWith(start) && name.endsWith(".xml")).map((it) => it.async("text")),
  );
}

export const texts = async (path: string) => (await parts(path, TEXTS)).join();
export const cells = async (path: string) => (await parts(path, "xl/worksheets/")).join();

export async function replaceText(path: string, from: string, to: string) {
  const zip = await JSZip.loadAsync(readFileSync(path));
  zip.file(TEXTS, (await texts(path)).replace(`>${from}<`, `>${to}<`));
  writeFileSync(path, await zip.generateAsync({ type: "uint8array" }));
}
