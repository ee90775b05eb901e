import "@fontsource-variable/inter";
import "./theme.css";
import "./app.css";

import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { listAnalyses, preparePython } from "./state/work";

const root = document.getElementById("root");
if (root) {
  createRoot(root).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
}
void listAnalyses();
void preparePython();
