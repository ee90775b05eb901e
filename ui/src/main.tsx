import "@fontsource-variable/inter";
import "./theme.css";
import "./app.css";
import "./parts/data-table.css";

import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { launch } from "./state/launch";

// Drawn only once it is known what to show, so that Home does not flash before the last analysis.
void launch().finally(() => {
  const root = document.getElementById("root");
  if (!root) return;
  createRoot(root).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
});
