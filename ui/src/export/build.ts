/// <reference types="node" />

/** Builds `resources/export/dashboard.html`: the card, its styles and its licence notices in one file. */

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build, type Rolldown } from "vite";

/** The engine puts `{"name", "dashboard"}` here, as JSON with every `<` escaped. */
export const PLACEHOLDER = "__WORKINGS_DATA__";
export const PAGE_FILE = join(import.meta.dirname, "../../../resources/export/dashboard.html");
const TYPEFACE_LICENCE = "@fontsource-variable/inter/LICENSE";

export const sha256 = (text: string) => createHash("sha256").update(text).digest("base64");

interface Notice {
  name: string;
  text?: string;
}

/** Each licence text once, under the libraries that share it. */
function notices(all: Notice[]): string {
  const sharing = new Map<string, string[]>();
  for (const { name, text = "" } of all) sharing.set(text, [...(sharing.get(text) ?? []), name]);
  return [...sharing].map(([text, names]) => `${names.join(", ")}\n\n${text}`.replace(/-{2,}/g, "-")).join("\n\n\n");
}

async function bundle() {
  const [{ output }] = (await build({
    configFile: false,
    logLevel: "error",
    root: import.meta.dirname,
    define: { "process.env.NODE_ENV": '"production"' },
    oxc: { jsx: { runtime: "automatic", development: false } },
    // The same components on a runtime a tenth of the size.
    resolve: { alias: { "react-dom": "preact/compat", react: "preact/compat" } },
    build: {
      write: false,
      license: { fileName: "licences.json" },
      lib: { entry: "main.tsx", formats: ["iife"], name: "page", fileName: "page", cssFileName: "page" },
    },
  })) as [Rolldown.RolldownOutput];
  const read = (ending: string) => {
    const file = output.find(({ fileName }) => fileName.endsWith(ending));
    if (!file) throw new Error(`The build made no ${ending} file`);
    return (file.type === "chunk" ? file.code : Buffer.from(file.source).toString()).trim();
  };
  // The bundler lists the licences of scripts only.
  const typeface = {
    name: "Inter",
    text: readFileSync(createRequire(import.meta.url).resolve(TYPEFACE_LICENCE), "utf8"),
  };
  return { script: read(".js"), style: read(".css"), licences: notices([...JSON.parse(read(".json")), typeface]) };
}

export async function buildPage(): Promise<string> {
  const { script, style, licences } = await bundle();
  if (/<\/script|<!--/i.test(script)) throw new Error("The bundle holds text that would end its own script element");
  const policy = `default-src 'none'; img-src data:; font-src data:; script-src 'sha256-${sha256(script)}'; style-src 'sha256-${sha256(style)}'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Workings</title>
<style>${style}</style>
</head>
<body>
<noscript>This report draws its charts with JavaScript. Open it in a web browser.</noscript>
<script type="application/json" id="data">${PLACEHOLDER}</script>
<script>${script}</script>
</body>
</html>
<!-- This page holds these libraries and this typeface.

${licences}
-->
`;
}
