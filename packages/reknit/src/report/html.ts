import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { type Run, reportOn } from "./ranking.js";

const read = (url: string | URL): string => readFileSync(new URL(url), "utf8");

/** One page that needs nothing else. Text from the module is only ever data in it, never markup. */
export function renderReport(run: Run): string {
  const library = new URL("dagre.min.js", import.meta.resolve("@dagrejs/dagre"));
  const scripts = [
    read(`${library}.LEGAL.txt`) + read(library).replace(/\/\/# sourceMappingURL=.*/, ""),
    // The page's modules share one scope here, so their imports of each other go.
    ["report", "elements", "graph", "stages", "rows", "overview", "functions", "page"]
      .map((name) => read(new URL(`./page/${name}.js`, import.meta.url)).replace(/^import .*|^export (\{\};)?/gm, ""))
      .join("\n"),
  ];
  const allowed = scripts.map((script) => `'sha256-${createHash("sha256").update(script).digest("base64")}'`);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src ${allowed.join(" ")}">
<title>Reknit report</title>
<style>${read(new URL("../../assets/report.css", import.meta.url))}</style>
<body>
<script type="application/json" id="data">${JSON.stringify(reportOn(run)).replaceAll("<", "\\u003c")}</script>
<script>${scripts[0]}</script>
<script type="module">${scripts[1]}</script>
</body>
</html>
`;
}
