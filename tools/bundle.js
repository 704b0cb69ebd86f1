// Joins the built modules of the package in the current folder into `dist/bundle.js`, which is its entry. Loading
// them one by one would take most of the time that the command line spends on a small module.
import { isAbsolute } from "node:path";
import { build } from "rolldown";

await build({
  input: "dist/index.js",
  external: (specifier) => !specifier.startsWith(".") && !isAbsolute(specifier),
  platform: "neutral",
  output: { file: "dist/bundle.js", comments: false },
});
