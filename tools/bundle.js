// Joins the built modules of the package in the current folder, since loading them one by one would take most of the
// time that the command line spends on a small module. A library becomes `dist/bundle.js`. A program, whose entry is
// named, becomes `dist/bundle/`, with a file for each part that it imports on demand.
import { isAbsolute, relative, sep } from "node:path";
import { build } from "rolldown";

const [program] = process.argv.slice(2);

/** Workers and assets are found from where a module was built. */
const keepLocations = {
  name: "keep-locations",
  transform(code, id) {
    const path = JSON.stringify(relative("dist/bundle", id).replaceAll(sep, "/"));
    return code.replaceAll("import.meta.url", `new URL(${path}, import.meta.url).href`);
  },
};

await build({
  input: `dist/${program ?? "index"}.js`,
  external: (specifier) => !specifier.startsWith(".") && !isAbsolute(specifier),
  platform: "neutral",
  plugins: program === undefined ? [] : [keepLocations],
  output: {
    comments: false,
    ...(program === undefined
      ? { file: "dist/bundle.js" }
      : { dir: "dist/bundle", cleanDir: true, chunkFileNames: "[name].js" }),
  },
});
