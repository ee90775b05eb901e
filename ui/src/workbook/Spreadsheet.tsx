import { IronCalc, type Model } from "@ironcalc/workbook";
import { memo, useEffect, useLayoutEffect, useState } from "react";
import { onDark } from "./dark";
import { FOCUS, keepNamed } from "./manners";
import "@ironcalc/workbook/style.css";
import "./spreadsheet.css";

/** IronCalc in the window's colours. Drawing it again would drop what is being typed into a cell, hence `memo`. */
export const Spreadsheet = memo(function Spreadsheet({ model }: { model: Model }) {
  const [root, setRoot] = useState<HTMLElement | null>(null);
  const dark = useDark();

  // The grid is a canvas, which takes every colour of a cell from this method.
  useLayoutEffect(() => {
    const asWritten = Object.getPrototypeOf(model).resolveColor.bind(model);
    model.resolveColor = dark ? (colour) => onDark(asWritten(colour)) : asWritten;
  }, [model, dark]);

  useEffect(() => (root ? keepNamed(root) : undefined), [root]);

  return (
    <div className="spreadsheet" {...FOCUS}>
      <div className="ic-root" ref={setRoot}>
        {root && <IronCalc model={model} rootContainer={root} />}
      </div>
    </div>
  );
});

const isDark = () => getComputedStyle(document.documentElement).colorScheme === "dark";

/** Whether the page is dark, by the system's setting or the user's own. */
function useDark(): boolean {
  const [dark, setDark] = useState(isDark);
  useEffect(() => {
    const update = () => setDark(isDark());
    const system = matchMedia("(prefers-color-scheme: dark)");
    const choice = new MutationObserver(update);
    system.addEventListener("change", update);
    choice.observe(document.documentElement, { attributeFilter: ["data-theme"] });
    return () => {
      system.removeEventListener("change", update);
      choice.disconnect();
    };
  }, []);
  return dark;
}
