/** The page that Export HTML writes: the window's own card, fed from JSON inside the file. */

import { createRoot } from "react-dom/client";
import "../theme.css";
import { Card } from "../card/Card";
import { showTheme } from "../theme";
import type { Dashboard } from "../types/Dashboard";
import "./page.css";

function saveFile(name: string, bytes: Uint8Array) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes.slice()]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

const { name, dashboard }: { name: string; dashboard: Dashboard } = JSON.parse(
  document.getElementById("data")?.textContent ?? "",
);
document.title = name;
showTheme("System");

createRoot(document.body.appendChild(document.createElement("main"))).render(
  <>
    <h1 className="printed">{name}</h1>
    <Card dashboard={dashboard} actions={{ saveFile }} />
    <footer>Made with Workings</footer>
  </>,
);
