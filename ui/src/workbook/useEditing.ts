import { init, Model } from "@ironcalc/workbook";
import { useEffect, useRef, useState } from "react";
import { failureText, LOCALE } from "../format";
import { tell, warn } from "../state/toast";
import { fromBase64 } from "./base64";
import { ask } from "./commands";
import { Editing, type Listener, type Saving } from "./editing";

let started: Promise<unknown> | undefined;
/** The last opening's close. The next waits for it, so that it reads what that one saved. */
let closing: Promise<unknown> = Promise.resolve();

async function open(analysis: string, sheet: string | undefined, listener: Listener): Promise<Editing> {
  started ??= init();
  await closing;
  const [opened] = await Promise.all([ask(analysis, { type: "open", locale: LOCALE }, "opened"), started]);
  const model = Model.from_bytes(fromBase64(opened.model), "en");
  const place = model.getWorksheetsProperties().findIndex(({ name }) => name === sheet);
  if (place >= 0) model.setSelectedSheet(place);
  return new Editing(analysis, opened, model, listener);
}

const selectedSheet = (model: Model) => model.getWorksheetsProperties()[model.getSelectedSheet()]?.name;

/** Keeps the workbook open, and opens it again after a run or when another program has saved it. */
export function useEditing(analysis: string, version: number | null) {
  const [editing, setEditing] = useState<Editing>();
  const [problem, setProblem] = useState<string>();
  const [saving, setSaving] = useState<Saving>({ state: "saved" });
  const [kept, setKept] = useState<string>();
  const [openings, setOpenings] = useState(0);
  const sheet = useRef<string>(undefined);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new version or opening is what calls for the effect
  useEffect(() => {
    let wanted = true;
    const opening = open(analysis, sheet.current, {
      // The last edits are saved after this opening has left the page, so what befalls them is told outside it.
      saving(saving) {
        if (wanted) setSaving(saving);
        else if (saving.state === "failed") warn(`Your last edits to the workbook are not saved. ${saving.why}`);
      },
      outdated(kept) {
        if (wanted) setOpenings((count) => count + 1);
        if (kept && wanted) setKept(kept);
        else if (kept) tell(`Your last edits to the workbook are kept as ${kept}.`);
      },
    });
    let opened: Editing | undefined;
    opening.then(
      (editing) => {
        opened = editing;
        if (wanted) setEditing(editing);
      },
      (thrown) => wanted && setProblem(failureText(thrown)),
    );
    return () => {
      wanted = false;
      if (opened) sheet.current = selectedSheet(opened.model);
      setEditing(undefined);
      setProblem(undefined);
      setSaving({ state: "saved" });
      closing = opening.then((editing) => editing.close()).catch(() => {});
    };
  }, [analysis, version, openings]);

  return {
    editing,
    problem,
    saving,
    kept,
    forgetKept: () => setKept(undefined),
    reopen: () => setOpenings((count) => count + 1),
  };
}
