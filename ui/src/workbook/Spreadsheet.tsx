import { IronCalc, type Model } from "@ironcalc/workbook";
import { memo, useEffect, useLayoutEffect, useState, useSyncExternalStore } from "react";
import { onDark } from "./dark";
import { FOCUS, keepNamed } from "./manners";
import "@ironcalc/workbook/style.css";
import "./spreadsheet.css";

/** IronCalc in the window's colours. Drawing it again would drop what is being typed into a cell, hence `memo`. */
export const Spreadsheet = memo(function Spreadsheet({ model }: { model: Model }) {
  const [root, setRoot] = useState<HTMLElement | null>(null);
  const dark = useSyncExternalStore(onThemeChange, isDark);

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

const isDark = () => document.documentElement.dataset.theme === "dark";

function onThemeChange(changed: () => void) {
  const observer = new MutationObserver(changed);
  observer.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  return () => observer.disconnect();
}
